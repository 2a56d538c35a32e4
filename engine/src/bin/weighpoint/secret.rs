//! Random tokens, and ways to check one that take the same time whatever is offered.

use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use weighpoint::unstable::base::error::{Error, Result};

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// 128 bits.
pub fn token() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map(|()| hex(&bytes)).map_err(Error::internal)
}

/// Compares digests, so that not even the length shows.
pub fn are_equal(a: &str, b: &str) -> bool {
    Sha256::digest(a).as_slice().ct_eq(Sha256::digest(b).as_slice()).into()
}

/// Shows that we hold `secret` without giving it away.
pub fn proof(secret: &str, challenge: &str) -> String {
    let signer = Hmac::<Sha256>::new_from_slice(secret.as_bytes());
    signer.map(|signer| hex(&signer.chain_update(challenge).finalize().into_bytes())).unwrap_or_default()
}
