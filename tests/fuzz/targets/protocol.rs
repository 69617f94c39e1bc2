//! A message between a host and a guest.

#![no_main]

use flagfall::fuzz::{message_seeds, read_message};
use flagfall_fuzz::write_seeds;
use libfuzzer_sys::fuzz_target;

fuzz_target!(init: write_seeds("protocol", message_seeds()), |input: &[u8]| {
    read_message(input);
});
