//! Mixes a capped number of voices into two channels.

use std::{io::Cursor, sync::Arc};

use bevy::prelude::*;
use hound::{SampleFormat, WavSpec, WavWriter};

use super::synth::{SAMPLE_RATE, Sound};

const MAX_VOICES: usize = 24;
const VARIANTS: u64 = 3;
/// A quieter voice is not worth its place.
const MIN_GAIN: f32 = 0.01;

struct Voice {
    samples: Arc<[f32]>,
    played: usize,
    /// Left and right.
    gains: Vec2,
}

impl Voice {
    /// What would be lost by cutting it short.
    fn priority(&self) -> f32 {
        self.gains.length() * (1.0 - self.played as f32 / self.samples.len() as f32)
    }
}

pub(super) struct Mixer {
    /// By sound, its takes.
    library: Vec<Vec<Arc<[f32]>>>,
    voices: Vec<Voice>,
    started: usize,
    pub volume: f32,
}

impl Default for Mixer {
    fn default() -> Self {
        let takes = |sound: Sound| (0..VARIANTS).map(|take| sound.synthesise(take).into()).collect();
        Self { library: Sound::ALL.map(takes).into(), voices: Vec::new(), started: 0, volume: 1.0 }
    }
}

impl Mixer {
    /// With every voice taken, it takes the place of the least that is less than itself.
    pub fn play(&mut self, sound: Sound, gains: Vec2) {
        self.started += 1;
        let voice =
            Voice { samples: self.library[sound as usize][self.started % VARIANTS as usize].clone(), played: 0, gains };
        if voice.priority() < MIN_GAIN {
            return;
        }
        if self.voices.len() < MAX_VOICES {
            self.voices.push(voice);
        } else if let Some(least) = self.voices.iter_mut().min_by(|a, b| a.priority().total_cmp(&b.priority()))
            && least.priority() < voice.priority()
        {
            *least = voice;
        }
    }

    /// The next so many samples, for the left and the right.
    pub fn mix(&mut self, out: &mut [[f32; 2]]) {
        out.fill([0.0; 2]);
        for voice in &mut self.voices {
            for (pair, sample) in out.iter_mut().zip(&voice.samples[voice.played..]) {
                *pair = (Vec2::from(*pair) + voice.gains * *sample).into();
            }
            voice.played += out.len();
        }
        self.voices.retain(|voice| voice.played < voice.samples.len());
        // A din is squeezed, and never clipped.
        out.as_flattened_mut().iter_mut().for_each(|sample| *sample *= self.volume / (1.0 + *sample * *sample).sqrt());
    }
}

pub(super) fn wav(samples: &[[f32; 2]]) -> hound::Result<Vec<u8>> {
    let spec = WavSpec { channels: 2, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut bytes, spec)?;
    for sample in samples.as_flattened() {
        writer.write_sample((sample * f32::from(i16::MAX)) as i16)?;
    }
    writer.finalize()?;
    Ok(bytes.into_inner())
}
