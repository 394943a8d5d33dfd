//! The name of a cache entry.

use std::fmt;

use serde::Serialize;

#[derive(Debug, Clone)]
pub struct Key(blake3::Hasher);

impl Key {
    pub fn new(purpose: &str) -> Key {
        Key(blake3::Hasher::new()).with(&purpose)
    }

    /// This key, made to depend on `part` too. As JSON, parts cannot run into each other.
    pub fn with(&self, part: &impl Serialize) -> Key {
        let mut hasher = self.0.clone();
        // Only a path that is not UTF-8 fails to serialise.
        let json = serde_json::to_vec(part).unwrap_or_else(|_| unique_bytes());
        hasher.update(&json).update(b"\n");
        Key(hasher)
    }
}

/// What cannot be described is never found again, rather than mistaken for something else.
fn unique_bytes() -> Vec<u8> {
    format!("{} {:?}", std::process::id(), std::time::SystemTime::now()).into_bytes()
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.finalize().to_hex()[..32])
    }
}
