//! What is said of each event.

use std::borrow::Cow;

use crate::{
    battle::{Battle, BattleEvent, BattleView, EventKind, FlagId, Incident, MoraleState, Tone},
    defs::{Commander, StateTag},
};

pub(super) struct Remark {
    pub flag: FlagId,
    pub words: Cow<'static, str>,
    pub tone: Tone,
    /// It goes in the log.
    pub matters: bool,
}

/// The blows that one line tells of.
#[derive(Clone, Copy, Default)]
pub(super) struct Harm {
    pub damage: f64,
    pub is_critical: bool,
}

impl Harm {
    /// Among a hundred strikes there is always a critical, so it takes one in eight to be news.
    pub fn new(damage: f64, hits: u32, criticals: u32) -> Self {
        Self { damage, is_critical: criticals > 0 && criticals >= hits / 8 }
    }

    pub fn words(self) -> (String, Tone) {
        let amount = self.damage.abs();
        let sign = if self.damage < 0.0 { '+' } else { '−' };
        let figure = if amount < 0.95 { format!("{sign}{:.1}", amount.max(0.1)) } else { format!("{sign}{amount:.0}") };
        match self.is_critical {
            _ if self.damage < 0.0 => (figure, Tone::Good),
            _ if self.damage == 0.0 => ("No harm".into(), Tone::Minor),
            false => (figure, Tone::Damage),
            true => (format!("{figure} Critical!"), Tone::Notable),
        }
    }
}

fn said(flag: FlagId, words: impl Into<Cow<'static, str>>, tone: Tone, matters: bool) -> Option<Remark> {
    Some(Remark { flag, words: words.into(), tone, matters })
}

fn drains(battle: &Battle, view: &BattleView, flag: FlagId) -> bool {
    battle.catalog.units[view.flag(flag).unit].attacks.iter().any(|attack| attack.drain > 0.0)
}

pub(super) fn remark(battle: &Battle, view: &BattleView, event: &BattleEvent) -> Option<Remark> {
    use Tone::*;

    let (flag, kind) = match *event {
        BattleEvent::Attack { from, to, attack, how, .. } if !attack.is_lingering() => {
            let is_melee = battle.attack(attack).is_melee();
            return match () {
                () if view.flag(from).side == view.flag(to).side => said(to, "Friendly fire!", Bad, false),
                () if view.flag(to).is(StateTag::Routing) => None,
                () if how.has(StateTag::FreeStrike) => said(to, "Free strike!", Bad, false),
                () if is_melee && (how.has(StateTag::Flank) || how.has(StateTag::Rear)) => {
                    said(to, "Flanked!", Bad, true)
                }
                () if how.has(StateTag::Obstructed) => said(to, "In cover", Minor, false),
                () if how.has(StateTag::Downhill) => said(from, "High ground", Minor, false),
                () => None,
            };
        }
        BattleEvent::Attack { to, attack, damage, .. } if attack.is_of_terrain() && damage > 0.0 => {
            return said(to, format!("{}!", battle.name_of(attack)), Bad, false);
        }
        BattleEvent::Recruited { flag, soldiers } => return said(flag, format!("{soldiers} join"), Good, true),
        BattleEvent::Destroyed { flag } => return said(flag, "Destroyed!", Bad, true),
        BattleEvent::Incident(Incident { flag: Some(flag), kind }) => (flag, kind),
        _ => return None,
    };
    let catalog = &battle.catalog;
    match kind {
        EventKind::MoraleState(MoraleState::Wavering) => said(flag, "Wavering!", Bad, false),
        EventKind::MoraleState(MoraleState::Routing) => said(flag, "Routing!", Bad, true),
        EventKind::MoraleState(MoraleState::Rallied) => said(flag, "Rallied!", Good, true),
        EventKind::Charged { .. } => said(flag, "Charge!", Notable, false),
        EventKind::Ambushed { .. } => said(flag, "Ambushed!", Bad, true),
        EventKind::Status { status, .. } => said(flag, format!("{}!", catalog.statuses[status].name), Notable, false),
        EventKind::Cast { ability, .. } => said(flag, format!("{}!", catalog.abilities[ability].name), Notable, false),
        EventKind::OutOfAmmo { .. } => said(flag, "Out of ammo", Bad, true),
        EventKind::Outpaced { seconds, .. } if seconds >= 0.5 => said(flag, "Outpaced", Minor, false),
        EventKind::Notice(notice) => notice.words.and_then(|(words, tone)| said(flag, words, tone, false)),
        EventKind::Stance(stance) => said(flag, catalog.stances[stance].name.clone(), Minor, false),
        EventKind::Formation(formation) => said(flag, catalog.formations[formation].name.clone(), Minor, false),
        // Only a player needs telling. The AI tries again by itself.
        EventKind::Failed(reason)
            if battle.commander_of(view.flag(flag).army) == Commander::Player
                && battle.seat.as_ref().is_none_or(|seat| seat.has(view.flag(flag))) =>
        {
            said(flag, format!("Order failed: {reason}"), Bad, true)
        }

        EventKind::Interrupted { .. } => said(flag, "Interrupted!", Bad, false),
        EventKind::Supplied { supply, .. } => {
            said(flag, catalog.units[view.flag(flag).unit].supplies.get(supply)?.name.clone(), Good, false)
        }
        EventKind::Healed { health, by } if health >= 1.0 => {
            said(flag, if by == flag && drains(battle, view, flag) { "Drains life" } else { "Healed" }, Good, false)
        }
        EventKind::Raised { soldiers, .. } => said(flag, format!("{soldiers} raised"), Good, false),
        EventKind::Rejoined { .. } => said(flag, "Wounded rejoin", Good, false),
        EventKind::Arrived | EventKind::Respawned => said(flag, "Arrived", Notable, true),
        EventKind::Summoned { .. } => said(flag, "Summoned", Notable, true),
        EventKind::PickedUp { pickup } => {
            said(flag, format!("Takes {}", battle.scenario().pickups[pickup].name), Notable, true)
        }
        EventKind::Merged { into, soldiers } => said(into, format!("{soldiers} join"), Good, false),
        _ => None,
    }
}
