//! What is heard of a battle, from where the camera is.

mod mixer;
mod speaker;
mod synth;

use std::collections::VecDeque;

use bevy::{audio::AddAudioSource, prelude::*};

use crate::{
    battle::{Battle, BattleEvent, BattleView, Incident, Spirit, What},
    client::{
        render::OrbitCamera,
        settings::Settings,
        state::{Backdrop, FrameStep},
    },
    data::Cue,
};
use {mixer::Mixer, speaker::Speaker, synth::SAMPLES_IN_A_SECOND};
pub(super) use {speaker::hush_alsa, synth::Sound};

/// Noises are kept for this long, for `shot --sound`.
const SECONDS_KEPT: f64 = 10.0;
/// Metres a second from which a Flag is heard to gallop.
const GALLOP: f32 = 4.0;
/// The battle behind the menus is this loud.
const MUFFLED: f32 = 0.25;

/// A sound made on the field.
struct Noise {
    sound: Sound,
    at: Vec2,
    loudness: f32,
    seconds: f64,
}

#[derive(Resource, Default)]
pub(super) struct Noises {
    /// The oldest first.
    made: VecDeque<Noise>,
    /// Goes on after the battle's own clock has stopped.
    now: f64,
}

#[derive(Resource, Deref)]
struct Output(Speaker);

impl Noise {
    /// For each ear. It is heard from between the camera and what that looks at.
    fn gains(&self, rig: &OrbitCamera) -> Vec2 {
        let (orbit, offset) = (rig.now, self.at - rig.now.focus);
        let earshot = 14.0 + 0.45 * orbit.distance;
        let nearness = 1.0 / (1.0 + offset.length_squared() / (earshot * earshot)) / (1.0 + orbit.distance / 250.0);
        let aside = offset.dot(orbit.ahead().perp()) / (offset.length() + 0.4 * earshot);
        Vec2::from_angle((aside + 1.0) * std::f32::consts::FRAC_PI_4) * self.loudness * nearness
    }
}

impl Noises {
    /// The last ten seconds as a WAV file, heard from where the camera now is.
    pub fn record(&self, rig: &OrbitCamera) -> hound::Result<Vec<u8>> {
        let (mut mixer, start) = (Mixer::default(), (self.now - SECONDS_KEPT).max(0.0));
        let sample_at = |seconds: f64| ((seconds - start) * f64::from(SAMPLES_IN_A_SECOND)).round() as usize;
        let (mut samples, mut mixed) = (vec![[0.0; 2]; sample_at(self.now)], 0);
        for noise in &self.made {
            let due = sample_at(noise.seconds);
            mixer.mix(&mut samples[std::mem::replace(&mut mixed, due)..due]);
            mixer.play(noise.sound, noise.gains(rig));
        }
        mixer.mix(&mut samples[mixed..]);
        mixer::wav(&samples)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Noises>().add_systems(FixedPostUpdate, make_noises);
}

pub(super) fn window_plugin(app: &mut App) {
    let speaker = Speaker::default();
    let source = app.add_audio_source::<Speaker>().world_mut().add_asset(speaker.clone());
    app.world_mut().spawn(AudioPlayer::<Speaker>(source));
    app.insert_resource(Output(speaker)).add_systems(Update, play_noises.in_set(FrameStep::Draw));
    app.add_observer(|sound: On<Sound>, output: Res<Output>| output.mixer().play(*sound, Vec2::ONE));
}

fn make_noises(
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut events: MessageReader<BattleEvent>,
    mut noises: ResMut<Noises>,
) {
    let Noises { made, now } = &mut *noises;
    *now += battle.tick;
    made.drain(..made.partition_point(|noise| *now - noise.seconds > SECONDS_KEPT));
    let mut make = |sound, flag, soldiers: u32| {
        let (flag, loudness) = (view.flag(flag), (0.45 + soldiers as f32 / 80.0).min(1.0));
        if view.shows(&battle, flag) {
            made.push_back(Noise { sound, at: flag.at(), loudness, seconds: *now });
        }
    };
    for event in events.read() {
        match *event {
            BattleEvent::Volley { from, soldiers, .. } => make(Sound::Volley, from, soldiers),
            BattleEvent::Attack { to, attack, soldiers, how, .. } if !attack.is_status() => {
                let attack = battle.attack(attack);
                let is_heavy = attack.missile.is_some_and(|missile| battle.catalog.missiles[missile].throws);
                make(if attack.is_melee() { Sound::Clash } else { Sound::Patter }, to, soldiers);
                if is_heavy || how.has(Cue::Charging) {
                    make(Sound::Crash, to, soldiers);
                }
            }
            BattleEvent::Incident(Incident { flag: Some(flag), what }) => match what {
                What::Charged { .. } | What::Arrived | What::Spirit(Spirit::Rallied) => make(Sound::Horn, flag, 0),
                What::Spirit(Spirit::Routing) => make(Sound::Retreat, flag, 0),
                What::Cast { .. } => make(Sound::Spell, flag, 30),
                What::GateStruck { .. } => make(Sound::Crash, flag, 0),
                _ => {}
            },
            _ => {}
        }
    }
    let beat = battle.ticks_in(0.4);
    for flag in view.living_flags().filter(|flag| (view.tick + 3 * flag.id.index() as u64).is_multiple_of(beat)) {
        match flag.velocity.length() {
            GALLOP.. if battle.catalog.units[flag.unit].speed > f64::from(GALLOP) => {
                make(Sound::Hooves, flag.id, flag.living())
            }
            0.5.. => make(Sound::Tramp, flag.id, 0),
            _ => {}
        }
    }
}

fn play_noises(
    noises: Res<Noises>,
    rig: Res<OrbitCamera>,
    settings: Res<Settings>,
    backdrop: Option<Res<Backdrop>>,
    output: Res<Output>,
    mut heard: Local<f64>,
) {
    /// After a leap in time, only its end is heard.
    const LONGEST_LEAP: f64 = 0.5;
    let mut mixer = output.mixer();
    // The ear hears the square as an even scale.
    mixer.volume = settings.volume.powi(2);
    let since = std::mem::replace(&mut *heard, noises.now).max(noises.now - LONGEST_LEAP);
    for noise in noises.made.iter().rev().take_while(|noise| noise.seconds > since) {
        mixer.play(noise.sound, noise.gains(&rig) * if backdrop.is_some() { MUFFLED } else { 1.0 });
    }
}
