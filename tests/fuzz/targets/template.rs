//! A banner's label, such as `{name} {living}`.

#![no_main]

use flagfall::fuzz::{read_template, template_seeds};
use flagfall_fuzz::write_seeds;
use libfuzzer_sys::fuzz_target;

fuzz_target!(init: write_seeds("template", template_seeds()), |input: &[u8]| {
    read_template(input);
});
