import ssl
from types import SimpleNamespace

import aiohttp
import discord

from bot.process import connection


def test_a_python_with_no_root_certificates_of_its_own_still_trusts_the_usual_ones(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    context = connection.trusted()
    assert context.cert_store_stats()["x509_ca"] > 50
    assert (context.verify_mode, context.check_hostname) == (ssl.CERT_REQUIRED, True)


def test_a_certificate_that_is_not_trusted_is_explained_by_each_likely_cause():
    refusal = ssl.SSLCertVerificationError(1, "unable to get local issuer certificate")
    line = connection.explain(aiohttp.ClientConnectorCertificateError(None, refusal))
    for cause in ("local issuer", "wrong clock", "proxy", "python.org", "Install Certificates.command"):
        assert cause in line


def test_an_outage_at_the_start_says_what_to_do():
    error = discord.DiscordServerError(SimpleNamespace(status=503, reason=""), "no healthy upstream")
    assert connection.explain(error).startswith(
        "Discord answered with HTTP 503: no healthy upstream. Try again in a few minutes."
    )
