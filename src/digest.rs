//! A fingerprint that is the same on every machine and in every release.

use sha2::{Digest, Sha256};

/// SHA-256, in hexadecimal.
pub(crate) fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
