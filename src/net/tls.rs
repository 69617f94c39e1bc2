//! TLS 1.3, in which a guest trusts only the certificate that his invite names.

use std::sync::Arc;

use rustls::{
    CertificateError, ClientConfig, ClientConnection, Connection, DigitallySignedStruct, Error, ServerConfig,
    SignatureScheme,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    crypto::{CryptoProvider, WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature},
    pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime},
    version::TLS13,
};

use super::keys::{Fingerprint, HostKey};

#[expect(deprecated, reason = "it lacks post-quantum key exchange, but the other provider is a far longer build")]
fn provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

pub(super) fn host_config(key: &HostKey) -> Result<Arc<ServerConfig>, Error> {
    let mut config = ServerConfig::builder_with_provider(provider().into())
        .with_protocol_versions(&[&TLS13])?
        .with_no_client_auth()
        .with_single_cert(vec![key.certificate.clone().into()], PrivatePkcs8KeyDer::from(key.private.clone()).into())?;
    config.send_tls13_tickets = 0;
    Ok(config.into())
}

pub(super) fn guest_connection(host: Fingerprint) -> Result<Connection, Error> {
    let provider = provider();
    let pinned = PinnedHost(host, provider.signature_verification_algorithms);
    let mut config = ClientConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[&TLS13])?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(pinned))
        .with_no_client_auth();
    config.enable_sni = false;
    let name = ServerName::try_from("localhost").expect("it is a valid name");
    Ok(ClientConnection::new(config.into(), name)?.into())
}

#[derive(Debug)]
struct PinnedHost(Fingerprint, WebPkiSupportedAlgorithms);

impl ServerCertVerifier for PinnedHost {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        match Fingerprint::of(certificate) == self.0 {
            true => Ok(ServerCertVerified::assertion()),
            false => Err(CertificateError::ApplicationVerificationFailure.into()),
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, certificate, signed, &self.1)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, certificate, signed, &self.1)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.1.supported_schemes()
    }
}
