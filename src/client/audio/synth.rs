//! Every sound, made from sines and noise.

use std::f32::consts::TAU;

use crate::crowd::Quirks;

pub(super) const SAMPLE_RATE: u32 = 32_000;

#[derive(bevy::prelude::Event, Clone, Copy, PartialEq)]
pub(in crate::client) enum Sound {
    Click,
    /// Two taps of a drum.
    Order,
    /// A rising call.
    Horn,
    /// A falling one.
    Retreat,
    Clash,
    Volley,
    /// Missiles striking home.
    Patter,
    Crash,
    Hooves,
    Tramp,
    Wings,
    /// One blade on a shield.
    Blow,
    /// Many voices and much steel, far off.
    Roar,
    Chime,
    Thunder,
    Fire,
    Moan,
    Choir,
}

impl Sound {
    pub(super) const ALL: [Self; 18] = {
        use Sound::*;
        [
            Click, Order, Horn, Retreat, Clash, Volley, Patter, Crash, Hooves, Tramp, Wings, Blow, Roar, Chime,
            Thunder, Fire, Moan, Choir,
        ]
    };

    /// Samples from −1 to 1. Each `take` is a little different.
    pub(super) fn synthesise(self, take: u64) -> Vec<f32> {
        let dice = |index: u64| Quirks::new(take << 32 | (self as u64) << 16 | index);
        let mut buffer = SampleBuffer(Vec::new(), take * 1_000_000);
        match self {
            Self::Click => buffer.ring(0.0, 820.0, 90.0, 0.35),
            Self::Order => {
                [(0.0, 0.5), (0.09, 0.4)].into_iter().for_each(|(at, level)| buffer.drum(at, 150.0, 22.0, level))
            }
            Self::Horn => [(0.0, 196.0, 0.55), (0.42, 294.0, 1.25)].into_iter().for_each(|note| buffer.brass(note)),
            Self::Retreat => [(0.0, 262.0, 0.45), (0.33, 220.0, 0.45), (0.66, 165.0, 1.0)]
                .into_iter()
                .for_each(|note| buffer.brass(note)),
            Self::Clash => {
                for (blow, dice) in (0..7).map(|blow| (blow as f32, dice(blow))) {
                    let at = blow * (0.03 + 0.06 * dice.get(0));
                    let level = 0.3 / (1.0 + 0.35 * blow);
                    // The partials of a free bar, which is what a blade is.
                    for (partial, share) in [(1.0, 1.0), (2.76, 0.55), (5.4, 0.25)] {
                        buffer.ring(
                            at,
                            (750.0 + 1100.0 * dice.get(1)) * partial,
                            16.0 + 9.0 * partial,
                            level * share * dice.get(3),
                        );
                    }
                    buffer.hiss(at, (0.001, 70.0), 5000.0, level);
                    buffer.drum(at, 130.0 + 120.0 * dice.get(2), 38.0, level);
                }
            }
            Self::Volley => {
                for dice in (0..9).map(dice) {
                    buffer.drum(0.14 * dice.get(0), 190.0 + 110.0 * dice.get(1), 34.0, 0.12);
                    buffer.hiss(0.14 * dice.get(0), (0.12, 5.0), 1500.0 + 2500.0 * dice.get(2), 0.07);
                }
            }
            Self::Patter => {
                for (arrow, dice) in (0..10).map(|arrow| (arrow as f32, dice(arrow))) {
                    buffer.drum(arrow * 0.035 * dice.get(0), 220.0 + 380.0 * dice.get(1), 70.0, 0.2);
                    buffer.hiss(arrow * 0.035 * dice.get(0), (0.001, 130.0), 3000.0, 0.16);
                }
            }
            Self::Crash => {
                buffer.drum(0.0, 78.0, 5.0, 0.7);
                buffer.hiss(0.0, (0.004, 5.0), 420.0, 1.1);
                (0..8).map(dice).for_each(|dice| buffer.hiss(0.1 + 0.5 * dice.get(0), (0.001, 60.0), 1800.0, 0.14));
            }
            Self::Hooves => {
                // Four horses, each with the three beats of a gallop.
                for (dice, beat) in (0..4).map(dice).flat_map(|dice| [0.0, 0.085, 0.19].map(|beat| (dice, beat))) {
                    buffer.drum(0.4 * dice.get(0) + beat, 95.0 + 70.0 * dice.get(1), 36.0, 0.24);
                    buffer.hiss(0.4 * dice.get(0) + beat, (0.002, 60.0), 900.0, 0.2);
                }
            }
            Self::Tramp => (0..10)
                .map(dice)
                .for_each(|dice| buffer.hiss(0.13 * dice.get(0), (0.01, 28.0), 300.0 + 500.0 * dice.get(1), 0.2)),
            Self::Wings => (0..3)
                .map(dice)
                .for_each(|dice| buffer.hiss(0.3 * dice.get(0), (0.09, 16.0), 200.0 + 160.0 * dice.get(1), 0.4)),
            Self::Blow => {
                for (partial, share) in [(1.0, 0.3), (2.76, 0.18), (5.4, 0.08)] {
                    buffer.ring(0.0, (900.0 + 900.0 * dice(0).get(0)) * partial, 14.0 + 8.0 * partial, share);
                }
                buffer.hiss(0.0, (0.001, 90.0), 6000.0, 0.35);
                buffer.drum(0.0, 150.0 + 90.0 * dice(0).get(1), 45.0, 0.4);
            }
            Self::Roar => {
                let shouts: Vec<_> = (0..28).map(|voice| 110.0 + 170.0 * dice(voice).get(0)).collect();
                buffer.sing(2.4, &shouts, 0.25, [680.0, 1150.0], 0.5);
                buffer.hiss(0.0, (1.1, 4.0), 500.0, 0.22);
                for dice in (30..70).map(dice) {
                    buffer.ring(0.2 + 2.0 * dice.get(0), 900.0 + 1500.0 * dice.get(1), 40.0, 0.03 * dice.get(2));
                }
            }
            Self::Thunder => {
                buffer.hiss(0.0, (0.001, 22.0), 7000.0, 0.9);
                (0..5).map(dice).for_each(|dice| buffer.hiss(0.7 * dice.get(0), (0.05, 3.0), 140.0, 0.8));
            }
            Self::Fire => {
                buffer.hiss(0.0, (0.25, 3.5), 700.0, 0.7);
                (0..24)
                    .map(dice)
                    .for_each(|dice| buffer.hiss(1.2 * dice.get(0), (0.001, 160.0), 4500.0, 0.25 * dice.get(1)));
            }
            Self::Moan => buffer.sing(1.9, &[73.0, 77.0, 104.0, 110.0], -0.14, [320.0, 700.0], 0.45),
            Self::Choir => buffer.sing(1.9, &[262.0, 263.5, 330.0, 392.0, 394.0, 523.0], 0.0, [750.0, 1200.0], 0.3),
            Self::Chime => {
                buffer.hiss(0.0, (0.2, 6.0), 2600.0, 0.12);
                for (step, hertz) in [440.0, 554.0, 659.0, 880.0, 1109.0].into_iter().enumerate() {
                    buffer.ring(0.06 * step as f32, hertz, 5.0, 0.12);
                }
            }
        }
        buffer.0
    }
}

/// The samples so far, and the state of the noise.
struct SampleBuffer(Vec<f32>, u64);

impl SampleBuffer {
    /// `wave` is given the seconds since `at`.
    fn add(&mut self, at: f32, seconds: f32, mut wave: impl FnMut(f32) -> f32) {
        let [first, count] = [at, seconds].map(|time| (time * SAMPLE_RATE as f32) as usize);
        self.0.resize(self.0.len().max(first + count), 0.0);
        for (index, sample) in self.0[first..first + count].iter_mut().enumerate() {
            *sample += wave(index as f32 / SAMPLE_RATE as f32);
        }
    }

    /// `decay` is in e-foldings a second.
    fn ring(&mut self, at: f32, hertz: f32, decay: f32, level: f32) {
        self.add(at, 6.0 / decay, |time| level * (TAU * hertz * time).sin() * (-decay * time).exp());
    }

    /// Its pitch falls as its skin slackens.
    fn drum(&mut self, at: f32, hertz: f32, decay: f32, level: f32) {
        let turns = |time: f32| hertz * time * (1.0 - 0.035 * decay * time);
        self.add(at, 6.0 / decay, |time| level * (TAU * turns(time)).sin() * (-decay * time).exp());
    }

    /// Noise below a pitch, which swells for so many seconds and then decays.
    fn hiss(&mut self, at: f32, (swell, decay): (f32, f32), hertz: f32, level: f32) {
        let mut seed = self.1;
        let mut held = [0.0; 2];
        let share = 1.0 - (-TAU * hertz / SAMPLE_RATE as f32).exp();
        self.add(at, swell + 6.0 / decay, |time| {
            seed += 1;
            held[0] += (Quirks::new(seed).get(0) * 2.0 - 1.0 - held[0]) * share;
            held[1] += (held[0] - held[1]) * share;
            level * held[1] / share.sqrt() * (time / swell).min((-decay * (time - swell)).exp())
        });
        self.1 = seed;
    }

    /// Voices at these pitches swell and fade on a vowel with these formants. `slide` is the share by which they rise.
    fn sing(&mut self, seconds: f32, pitches: &[f32], slide: f32, formants: [f32; 2], level: f32) {
        const DAMPING: f32 = 0.975;
        let mut phases = vec![0.0_f32; pitches.len()];
        let mut rings = formants.map(|hertz| (2.0 * DAMPING * (TAU * hertz / SAMPLE_RATE as f32).cos(), [0.0_f32; 2]));
        let gain = level * 0.012 / (pitches.len() as f32).sqrt();
        self.add(0.0, seconds, |time| {
            let swell = (time / seconds * TAU / 2.0).sin();
            let mut throats = 0.0;
            for (phase, hertz) in phases.iter_mut().zip(pitches) {
                *phase += hertz * (1.0 + slide * swell) / SAMPLE_RATE as f32;
                *phase -= f32::from(*phase >= 1.0);
                throats += 2.0 * *phase - 1.0;
            }
            let resonate = |(tuning, past): &mut (f32, [f32; 2])| {
                *past = [throats + *tuning * past[0] - DAMPING * DAMPING * past[1], past[0]];
                past[0]
            };
            rings.iter_mut().map(resonate).sum::<f32>() * gain * swell
        });
    }

    fn brass(&mut self, (at, hertz, seconds): (f32, f32, f32)) {
        self.add(at, seconds, |time| {
            let swell = (time / 0.07).min((seconds - time) / 0.25).clamp(0.0, 1.0);
            // Brass grows brighter as it grows louder.
            (1..=7).map(|number| (TAU * hertz * number as f32 * time).sin() * (0.62 * swell).powi(number)).sum::<f32>()
                * 0.4
        });
    }
}
