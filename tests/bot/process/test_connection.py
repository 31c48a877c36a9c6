import ssl

import aiohttp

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
