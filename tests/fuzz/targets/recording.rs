//! A recording, with the data files that it holds.

#![no_main]

use flagfall::fuzz::{json_inside, mutate_json, read_recording, recording_seeds};
use flagfall_fuzz::write_seeds;
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

/// It was stored by a release, so it also leads to the code that reads older files.
const SAMPLE: &[u8] = include_bytes!("../../recordings/samples/version_1.flagfall");
/// The most bytes that one mutation adds.
const MAX_GROWTH: usize = 64;

fuzz_target!(init: write_seeds("recording", recording_seeds().into_iter().chain([json_inside(SAMPLE)])), |input: &[u8]| {
    read_recording(input);
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut input = data[..size].to_vec();
    mutate_json(&mut input, seed.into(), &mut mutate_bytes);
    input.truncate(max_size);
    data[..input.len()].copy_from_slice(&input);
    input.len()
});

fn mutate_bytes(bytes: &mut Vec<u8>) {
    let size = bytes.len();
    bytes.resize(size + MAX_GROWTH, 0);
    let new_size = fuzzer_mutate(bytes, size, size + MAX_GROWTH);
    bytes.truncate(new_size);
}
