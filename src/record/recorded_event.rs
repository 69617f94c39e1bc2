//! The events that a track keeps. They are stored, so they name what they mean.

use serde::{Deserialize, Serialize};

use crate::{
    battle::{Battle, BattleEvent, BattleView, EventKind, FlagId, Incident, Manner, MoraleState},
    defs::{MAX_SOLDIERS_IN_FLAG, TriggerId},
};
use bevy::math::Vec2;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum RecordedEvent {
    /// From, to, the attack, its hits, criticals, damage and kills, and how it came.
    Attack(FlagId, FlagId, String, u32, u32, f64, u32, Vec<String>),
    /// From, to, the attack, and the ticks of its flight.
    Volley(FlagId, FlagId, String, u32),
    Destroyed(FlagId),
    Charged(FlagId, FlagId),
    #[serde(rename = "Spirit")]
    MoraleState(FlagId, MoraleState),
    Ambushed(FlagId, FlagId),
    Cast(FlagId, String, FlagId),
    CastAt(FlagId, String, [f32; 2]),
    Status(FlagId, String, u32),
    /// So many of its fallen got up.
    Rose(FlagId, u32),
    /// A trigger, and which of its `then` it is.
    Said(TriggerId, usize),
}

/// From, to, the attack, and how it came unless it is a volley.
pub(super) type BlowKind = (FlagId, FlagId, String, Option<Vec<String>>);

impl RecordedEvent {
    pub(super) fn of(battle: &Battle, event: &BattleEvent) -> Option<Self> {
        let catalog = &battle.catalog;
        Some(match *event {
            BattleEvent::Attack { from, to, attack, hits, damage, kills, how, .. } => {
                let damage = if damage.abs() < 10.0 { (damage * 10.0).round() / 10.0 } else { damage.round() };
                let name = battle.name_of(attack).into();
                let keywords = how.keywords().map(String::from).collect();
                Self::Attack(from, to, name, hits, how.criticals, damage, kills, keywords)
            }
            BattleEvent::Volley { from, to, attack, flight, .. } => {
                Self::Volley(from, to?, battle.name_of(attack).into(), (flight / battle.tick).round() as u32)
            }
            BattleEvent::Destroyed { flag } => Self::Destroyed(flag),
            BattleEvent::Incident(Incident { kind: EventKind::Said(trigger, action), .. }) => {
                Self::Said(trigger, action)
            }
            BattleEvent::Incident(Incident { flag: Some(flag), kind }) => match kind {
                EventKind::Charged { target } => Self::Charged(flag, target),
                EventKind::MoraleState(state) => Self::MoraleState(flag, state),
                EventKind::Ambushed { by } => Self::Ambushed(flag, by),
                EventKind::Cast { ability, at: Some(at), .. } => {
                    Self::CastAt(flag, catalog.abilities.text_id(ability).into(), at.round().into())
                }
                EventKind::Cast { ability, target, .. } => {
                    Self::Cast(flag, catalog.abilities.text_id(ability).into(), target)
                }
                EventKind::Status { status, stacks } => {
                    Self::Status(flag, catalog.statuses.text_id(status).into(), stacks)
                }
                EventKind::Rejoined { soldiers } | EventKind::Raised { soldiers, .. } => Self::Rose(flag, soldiers),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// Returns `None` if it is neither an attack nor a volley.
    pub(super) fn blow_kind(&self) -> Option<BlowKind> {
        match self {
            Self::Attack(from, to, name, .., how) => Some((*from, *to, name.clone(), Some(how.clone()))),
            Self::Volley(from, to, name, _) => Some((*from, *to, name.clone(), None)),
            _ => None,
        }
    }

    /// Adds a later blow of the same kind to this one.
    pub(super) fn add(&mut self, later: &Self) {
        if let (
            Self::Attack(_, _, _, hits, criticals, damage, kills, _),
            Self::Attack(_, _, _, more_hits, more_criticals, more_damage, more_kills, _),
        ) = (self, later)
        {
            *hits = hits.saturating_add(*more_hits);
            *criticals = criticals.saturating_add(*more_criticals);
            *damage += more_damage;
            *kills = kills.saturating_add(*more_kills);
        }
    }

    /// `None` if it names what is not there.
    pub(super) fn event(&self, battle: &Battle, view: &BattleView) -> Option<BattleEvent> {
        let catalog = &battle.catalog;
        let known = |id: &FlagId| view.flags.get(id.index());
        let count = |soldiers: &u32| (*soldiers).min(MAX_SOLDIERS_IN_FLAG);
        Some(match self {
            Self::Attack(from, to, name, hits, criticals, damage, kills, how) => BattleEvent::Attack {
                from: *from,
                to: known(to)?.id,
                attack: battle.attack_called(known(from)?.unit, name),
                soldiers: known(from)?.living(),
                hits: count(hits),
                damage: *damage,
                kills: count(kills),
                how: Manner::from_keywords(how, count(criticals)),
            },
            Self::Volley(from, to, name, ticks) => BattleEvent::Volley {
                from: *from,
                to: Some(*to),
                at: known(to)?.at(),
                attack: battle.attack_called(known(from)?.unit, name),
                soldiers: known(from)?.living(),
                flight: battle.seconds_at((*ticks).max(1).into()),
            },
            Self::Destroyed(flag) => BattleEvent::Destroyed { flag: known(flag)?.id },
            Self::Charged(flag, target) => EventKind::Charged { target: known(target)?.id }.of(known(flag)?.id),
            Self::MoraleState(flag, state) => EventKind::MoraleState(*state).of(known(flag)?.id),
            Self::Ambushed(flag, by) => EventKind::Ambushed { by: known(by)?.id }.of(known(flag)?.id),
            Self::CastAt(flag, ability, at) => {
                let at = Some(Vec2::from(*at)).filter(|at| battle.battlefield().contains(*at));
                EventKind::Cast { ability: catalog.abilities.recall(ability)?, target: known(flag)?.id, at: Some(at?) }
                    .of(*flag)
            }
            Self::Cast(flag, ability, target) => {
                EventKind::Cast { ability: catalog.abilities.recall(ability)?, target: known(target)?.id, at: None }
                    .of(known(flag)?.id)
            }
            Self::Status(flag, status, stacks) => {
                EventKind::Status { status: catalog.statuses.recall(status)?, stacks: *stacks }.of(known(flag)?.id)
            }
            Self::Said(trigger, action) => {
                battle.said(*trigger, *action).map(|_| EventKind::Said(*trigger, *action).of_no_flag())?
            }
            Self::Rose(flag, soldiers) => EventKind::Rejoined { soldiers: count(soldiers) }.of(known(flag)?.id),
        })
    }
}
