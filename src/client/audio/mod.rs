//! What is heard of a battle, from where the camera is.

mod mixer;
mod speaker;
mod synth;

use std::collections::VecDeque;

use bevy::{audio::AddAudioSource, prelude::*};

use crate::{
    battle::{Activity, Battle, BattleEvent, BattleView, EventKind, FlagView, Incident, MoraleState},
    client::{
        render::{Orbit, OrbitCamera},
        settings::Settings,
        state::{Backdrop, FrameStep},
        widgets::ButtonPressed,
    },
    crowd::{Animator, AnimatorState, Body, Squads},
    defs::{AbilitySound, Aim, StateTag},
};
use mixer::Mixer;
use speaker::Speaker;
pub(super) use speaker::hush_alsa;
use synth::SAMPLE_RATE;
pub(super) use synth::Sound;

/// Sounds are kept for this long, for `shot --sound`.
const SECONDS_KEPT: f64 = 10.0;
/// Metres a second from which a Flag is heard to gallop.
const GALLOP: f32 = 4.0;
/// Single blows are heard while the camera is within so many metres, and no more than so many in a tick.
const BLOWS_HEARD_WITHIN: f32 = 60.0;
const MOST_BLOWS: usize = 2;
/// How far through his clip a soldier's blow lands.
const BLOW_PHASE: f32 = 0.48;
/// Each swell of the roar overlaps the next two.
const SECONDS_BETWEEN_ROARS: f64 = 0.8;
const SECONDS_BETWEEN_AURAS: f64 = 8.0;
const SECONDS_BETWEEN_PATCH_SOUNDS: f64 = 1.5;
/// The battle behind the menus is this loud.
const MENU_VOLUME: f32 = 0.25;

/// A sound made on the field.
struct SoundEvent {
    sound: Sound,
    at: Vec2,
    loudness: f32,
    seconds: f64,
}

#[derive(Resource, Default)]
pub(super) struct SoundLog {
    /// The oldest first.
    made: VecDeque<SoundEvent>,
    /// Goes on after the battle's own clock has stopped.
    now: f64,
}

#[derive(Resource, Deref)]
struct AudioOutput(Speaker);

impl SoundEvent {
    /// For each ear. It is heard from between the camera and what that looks at.
    fn gains(&self, rig: &OrbitCamera) -> Vec2 {
        let orbit = rig.now;
        let offset = self.at - rig.now.focus;
        // As the camera draws back, single blows fade and the roar takes over.
        let (earshot, carry) = match self.sound {
            Sound::Roar => (10.0 + orbit.distance, (0.12 + orbit.distance / 160.0).min(1.0)),
            Sound::Blow => (5.0 + 0.2 * orbit.distance, (1.0 - orbit.distance / BLOWS_HEARD_WITHIN).max(0.0)),
            Sound::Horn | Sound::Retreat | Sound::Thunder | Sound::Crash => {
                (14.0 + 0.45 * orbit.distance, 1.0 / (1.0 + orbit.distance / 250.0))
            }
            _ => (14.0 + 0.45 * orbit.distance, 1.0 / (1.0 + (orbit.distance / 90.0).powi(2))),
        };
        let nearness = carry / (1.0 + offset.length_squared() / (earshot * earshot));
        let aside = offset.dot(orbit.ahead().perp()) / (offset.length() + 0.4 * earshot);
        Vec2::from_angle((aside + 1.0) * std::f32::consts::FRAC_PI_4) * self.loudness * nearness
    }
}

impl SoundLog {
    /// The last ten seconds as a WAV file, heard from where the camera now is.
    pub fn to_wav(&self, rig: &OrbitCamera) -> hound::Result<Vec<u8>> {
        let mut mixer = Mixer::default();
        let start = (self.now - SECONDS_KEPT).max(0.0);
        let sample_at = |seconds: f64| ((seconds - start) * f64::from(SAMPLE_RATE)).round() as usize;
        let mut samples = vec![[0.0; 2]; sample_at(self.now)];
        let mut mixed = 0;
        for logged in &self.made {
            let due = sample_at(logged.seconds);
            mixer.mix(&mut samples[std::mem::replace(&mut mixed, due)..due]);
            mixer.play(logged.sound, logged.gains(rig));
        }
        mixer.mix(&mut samples[mixed..]);
        mixer::wav(&samples)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SoundLog>().add_systems(FixedPostUpdate, (log_sounds, log_melee).chain());
}

pub(super) fn window_plugin(app: &mut App) {
    app.add_observer(|_: On<ButtonPressed>, mut commands: Commands| commands.trigger(Sound::Click));
    let speaker = Speaker::default();
    let source = app.add_audio_source::<Speaker>().world_mut().add_asset(speaker.clone());
    app.world_mut().spawn(AudioPlayer::<Speaker>(source));
    app.insert_resource(AudioOutput(speaker)).add_systems(Update, play_sounds.in_set(FrameStep::Draw));
    app.add_observer(|sound: On<Sound>, output: Res<AudioOutput>| output.mixer().play(*sound, Vec2::ONE));
}

fn log_sounds(
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut events: MessageReader<BattleEvent>,
    mut log: ResMut<SoundLog>,
) {
    let SoundLog { made, now } = &mut *log;
    *now += battle.tick;
    made.drain(..made.partition_point(|logged| *now - logged.seconds > SECONDS_KEPT));
    let mut make = |sound, flag, soldiers: u32| {
        let flag = view.flag(flag);
        let loudness = (0.45 + soldiers as f32 / 80.0).min(1.0);
        if view.shows(&battle, flag) {
            made.push_back(SoundEvent { sound, at: flag.at(), loudness, seconds: *now });
        }
    };
    for event in events.read() {
        match *event {
            BattleEvent::Volley { from, soldiers, .. } => make(Sound::Volley, from, soldiers),
            BattleEvent::Attack { to, attack, soldiers, how, .. } if !attack.is_lingering() => {
                let attack = battle.attack(attack);
                let is_heavy = attack.missile.is_some_and(|missile| battle.catalog.missiles[missile].throws);
                make(if attack.is_melee() { Sound::Clash } else { Sound::Patter }, to, soldiers);
                if is_heavy || how.has(StateTag::Charging) {
                    make(Sound::Crash, to, soldiers);
                }
            }
            BattleEvent::Incident(Incident { flag: Some(flag), kind }) => match kind {
                EventKind::Charged { .. } | EventKind::Arrived | EventKind::MoraleState(MoraleState::Rallied) => {
                    make(Sound::Horn, flag, 0)
                }
                EventKind::MoraleState(MoraleState::Routing) => make(Sound::Retreat, flag, 0),
                EventKind::Cast { ability, target, .. } => {
                    sound_of(battle.catalog.abilities[ability].sound)
                        .into_iter()
                        .for_each(|sound| make(sound, target, 44));
                }
                EventKind::GateStruck { .. } | EventKind::WallStruck { .. } => make(Sound::Crash, flag, 0),
                _ => {}
            },
            _ => {}
        }
    }
    let pause = battle.ticks_in(SECONDS_BETWEEN_AURAS);
    for flag in view.living_flags().filter(|flag| (view.tick + 37 * flag.id.index() as u64).is_multiple_of(pause)) {
        let abilities = battle.catalog.units[flag.unit].own_abilities().map(|(_, id)| &battle.catalog.abilities[id]);
        for aura in abilities.filter(|ability| ability.aura && view.outcome.is_none()) {
            let is_at_work = |other: &FlagView| {
                (other.side == flag.side) != (aura.target == Aim::Enemy) && other.gap_to(flag) <= aura.range
            };
            if view.living_flags().any(is_at_work) {
                sound_of(aura.sound).into_iter().for_each(|sound| make(sound, flag.id, 0));
            }
        }
    }
    let beat = battle.ticks_in(0.4);
    for flag in view.living_flags().filter(|flag| (view.tick + 3 * flag.id.index() as u64).is_multiple_of(beat)) {
        match flag.velocity.length() {
            _ if flag.is(StateTag::Airborne) => make(Sound::Wings, flag.id, flag.living()),
            GALLOP.. if battle.catalog.units[flag.unit].speed > f64::from(GALLOP) => {
                make(Sound::Hooves, flag.id, flag.living())
            }
            0.5.. => make(Sound::Tramp, flag.id, 0),
            _ => {}
        }
    }
    let pause = battle.ticks_in(SECONDS_BETWEEN_PATCH_SOUNDS);
    for patch in view.patches.iter().filter(|patch| (view.tick + pause - patch.begins % pause).is_multiple_of(pause)) {
        made.extend(sound_of(battle.catalog.terrain[patch.terrain].sound).map(|sound| SoundEvent {
            sound,
            at: patch.at,
            loudness: 0.5,
            seconds: *now,
        }));
    }
}

fn sound_of(sound: AbilitySound) -> Option<Sound> {
    Some(match sound {
        AbilitySound::Chime => Sound::Chime,
        AbilitySound::Thunder => Sound::Thunder,
        AbilitySound::Fire => Sound::Fire,
        AbilitySound::Horn => Sound::Horn,
        AbilitySound::Moan => Sound::Moan,
        AbilitySound::Choir => Sound::Choir,
        AbilitySound::Silent => return None,
    })
}

/// The roar of the melee that is nearest to the camera, and each blow that is struck close to it.
fn log_melee(
    (battle, view, rig): (Res<Battle>, Res<BattleView>, Res<OrbitCamera>),
    squads: Res<Squads>,
    soldiers: Query<(&Body, &Animator)>,
    mut log: ResMut<SoundLog>,
) {
    let Orbit { focus, distance, .. } = rig.now;
    let seconds = log.now;
    let fighting = || view.shown(&battle).filter(|flag| matches!(flag.activity, Activity::Fighting { .. }));
    if view.tick.is_multiple_of(battle.ticks_in(SECONDS_BETWEEN_ROARS))
        && let Some(nearest) = fighting().min_by(|a, b| a.at().distance(focus).total_cmp(&b.at().distance(focus)))
    {
        let throng: u32 =
            fighting().filter(|flag| flag.at().distance(nearest.at()) < 40.0 + distance).map(FlagView::living).sum();
        let loudness = (throng as f32 / 500.0).powf(0.35).min(1.2);
        log.made.push_back(SoundEvent { sound: Sound::Roar, at: nearest.at(), loudness, seconds });
    }
    if distance < BLOWS_HEARD_WITHIN {
        let earshot = 8.0 + 0.3 * distance;
        let near = fighting().filter(|flag| flag.footprint.distance_to(focus) < earshot);
        let strikes = |(body, animator): &(&Body, &Animator)| {
            animator.state == AnimatorState::Attack
                && (0.0..animator.advanced).contains(&(animator.phase - BLOW_PHASE))
                && body.at.distance(focus) < earshot
        };
        for (body, _) in
            near.flat_map(|flag| soldiers.iter_many(squads.members(flag.id))).filter(strikes).take(MOST_BLOWS)
        {
            log.made.push_back(SoundEvent { sound: Sound::Blow, at: body.at, loudness: 0.6, seconds });
        }
    }
}

fn play_sounds(
    log: Res<SoundLog>,
    rig: Res<OrbitCamera>,
    settings: Res<Settings>,
    backdrop: Option<Res<Backdrop>>,
    output: Res<AudioOutput>,
    mut heard: Local<f64>,
) {
    /// After a leap in time, only its end is heard.
    const LONGEST_LEAP: f64 = 0.5;
    let mut mixer = output.mixer();
    // The ear hears the square as an even scale.
    mixer.volume = settings.volume.powi(2);
    let since = std::mem::replace(&mut *heard, log.now).max(log.now - LONGEST_LEAP);
    for logged in log.made.iter().rev().take_while(|logged| logged.seconds > since) {
        mixer.play(logged.sound, logged.gains(&rig) * if backdrop.is_some() { MENU_VOLUME } else { 1.0 });
    }
}
