//! Dice such as `2d6+3`.

#![no_main]

use flagfall::fuzz::{dice_seeds, read_dice};
use flagfall_fuzz::write_seeds;
use libfuzzer_sys::fuzz_target;

fuzz_target!(init: write_seeds("dice", dice_seeds()), |input: &[u8]| {
    read_dice(input);
});
