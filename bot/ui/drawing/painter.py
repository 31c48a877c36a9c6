from bot.painter import painter as painter
