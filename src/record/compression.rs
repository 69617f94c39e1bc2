//! The gzipped body of a recording.
//!
//! A battle can be of any length, so its file can be of any size. What is limited is how far the file unpacks, which
//! keeps a small file from a stranger from filling the memory.

use std::io::{self, BufRead, Read, Write};

use flate2::{Compression, bufread::MultiGzDecoder, write::GzEncoder};

/// A body may always unpack to this many bytes, and beyond that to `MAX_RATIO` times its size.
const ALWAYS_ALLOWED: u64 = 128 << 20;
const MAX_RATIO: u64 = 20;

fn limit_for(packed_size: u64) -> u64 {
    ALWAYS_ALLOWED.max(packed_size.saturating_mul(MAX_RATIO))
}

fn gzip(bytes: &[u8], level: Compression) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(bytes)?;
    encoder.finish()
}

/// The result is always within the limit.
pub(super) fn compress(body: &[u8]) -> io::Result<Vec<u8>> {
    let packed = gzip(body, Compression::default())?;
    if body.len() as u64 <= limit_for(packed.len() as u64) {
        return Ok(packed);
    }
    // It packs too well, so its start is stored as it is. Gzip streams can follow each other.
    let (start, rest) = body.split_at(body.len().div_ceil(MAX_RATIO as usize));
    Ok([gzip(start, Compression::none())?, gzip(rest, Compression::default())?].concat())
}

/// Unpacks it without keeping any, to see that it is whole and within the limit. The error is a cause.
pub(super) fn verify(packed: impl BufRead, packed_size: u64) -> Result<(), String> {
    let limit = limit_for(packed_size);
    match io::copy(&mut decompress(packed).take(limit.saturating_add(1)), &mut io::sink()) {
        Ok(size) if size > limit => Err(format!(
            "it unpacks to more than the limit of {} MiB, and to more than {MAX_RATIO} times its size",
            ALWAYS_ALLOWED >> 20
        )),
        Ok(_) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Err("it is damaged: it has been cut short".into())
        }
        Err(_) => Err("it is damaged: its contents are corrupt".into()),
    }
}

pub(super) fn decompress(packed: impl BufRead) -> impl Read {
    MultiGzDecoder::new(packed)
}
