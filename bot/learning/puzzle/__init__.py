"""`/cmo puzzle`: the daily hand, and practice hands."""
