//! Feeds the mixer to the audio device, if there is one.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bevy::{
    audio::{ChannelCount, SampleRate, Source},
    prelude::*,
};

use super::{mixer::Mixer, synth::SAMPLE_RATE};

/// Samples mixed at a time: 8 ms.
const BLOCK: usize = 256;

#[derive(Asset, TypePath, Clone, Default)]
pub(super) struct Speaker(Arc<Mutex<Mixer>>);

impl Speaker {
    pub fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct MixerStream {
    speaker: Speaker,
    block: [[f32; 2]; BLOCK],
    sent: usize,
}

impl Decodable for Speaker {
    type Decoder = MixerStream;

    fn decoder(&self) -> MixerStream {
        MixerStream { speaker: self.clone(), block: [[0.0; 2]; BLOCK], sent: 0 }
    }
}

impl Iterator for MixerStream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.sent == 2 * BLOCK {
            self.speaker.mixer().mix(&mut self.block);
            self.sent = 0;
        }
        self.sent += 1;
        Some(self.block.as_flattened()[self.sent - 1])
    }
}

impl Source for MixerStream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

/// With no sound card, ALSA would print a page of complaints that a player can do nothing about.
pub(in crate::client) fn hush_alsa() {
    #[cfg(target_os = "linux")]
    {
        unsafe extern "C" {
            fn snd_lib_error_set_handler(handler: extern "C" fn()) -> std::ffi::c_int;
        }
        extern "C" fn ignore() {}
        // SAFETY: ALSA only calls the handler, and a C function may ignore the arguments that it is given.
        unsafe { snd_lib_error_set_handler(ignore) };
    }
}
