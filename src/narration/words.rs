//! What is said of each event.

use crate::{battle::{Battle, BattleEvent, BattleView, FlagId, Incident, Spirit, Tone, What}, defs::{Commander, Cue}};

pub(super) struct Remark {
    pub flag: FlagId,
    pub words: String,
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

pub(super) fn remark(battle: &Battle, view: &BattleView, event: &BattleEvent) -> Option<Remark> {
    use Tone::*;
    let said = |flag, words: &str, tone, matters| Some(Remark { flag, words: words.into(), tone, matters });
    let (flag, what) = match *event {
        BattleEvent::Attack { from, to, attack, how, .. } if !attack.is_status() => {
            let is_melee = battle.attack(attack).is_melee();
            return match () {
                () if view.flag(from).side == view.flag(to).side => said(to, "Friendly fire!", Bad, false),
                () if view.flag(to).is(Cue::Routing) => None,
                () if how.has(Cue::FreeStrike) => said(to, "Free strike!", Bad, false),
                () if is_melee && (how.has(Cue::Flank) || how.has(Cue::Rear)) => said(to, "Flanked!", Bad, true),
                () if how.has(Cue::Obstructed) => said(to, "In cover", Minor, false),
                () if how.has(Cue::Downhill) => said(from, "High ground", Minor, false),
                () => None,
            };
        }
        BattleEvent::Recruited { flag, soldiers } => return said(flag, &format!("{soldiers} join"), Good, true),
        BattleEvent::Destroyed { flag } => return said(flag, "Destroyed!", Bad, true),
        BattleEvent::Incident(Incident { flag: Some(flag), what }) => (flag, what),
        _ => return None,
    };
    let catalog = &battle.catalog;
    match what {
        What::Spirit(Spirit::Wavering) => said(flag, "Wavering!", Bad, false),
        What::Spirit(Spirit::Routing) => said(flag, "Routing!", Bad, true),
        What::Spirit(Spirit::Rallied) => said(flag, "Rallied!", Good, true),
        What::Charged { .. } => said(flag, "Charge!", Notable, false),
        What::Ambushed { .. } => said(flag, "Ambushed!", Bad, true),
        What::Status { status, .. } => said(flag, &format!("{}!", catalog.statuses[status].name), Notable, false),
        What::Cast { ability, .. } => said(flag, &format!("{}!", catalog.abilities[ability].name), Notable, false),
        What::OutOfAmmo { .. } => said(flag, "Out of ammo", Bad, true),
        What::Outpaced { seconds, .. } if seconds >= 0.5 => said(flag, "Outpaced", Minor, false),
        What::Notice(notice) => notice.words.and_then(|(words, tone)| said(flag, words, tone, false)),
        What::Stance(stance) => said(flag, &catalog.stances[stance].name, Minor, false),
        What::Formation(formation) => said(flag, &catalog.formations[formation].name, Minor, false),
        // Only a player needs telling. The AI tries again by itself.
        What::Failed(reason) if battle.army(view.flag(flag).army).commander == Commander::Player => {
            said(flag, &format!("Order failed: {reason}"), Bad, true)
        }

        What::Interrupted { .. } => said(flag, "Interrupted!", Bad, false),
        What::Supplied { supply, .. } => {
            said(flag, &catalog.units[view.flag(flag).unit].supplies.get(supply)?.name, Good, false)
        }
        What::Healed { health, .. } if health >= 1.0 => said(flag, "Healed", Good, false),
        What::Raised { soldiers, .. } => said(flag, &format!("{soldiers} raised"), Good, false),
        What::Rejoined { .. } => said(flag, "Wounded rejoin", Good, false),
        What::Arrived | What::Respawned => said(flag, "Arrived", Notable, true),
        What::Summoned { .. } => said(flag, "Summoned", Notable, true),
        What::PickedUp { pickup } => {
            said(flag, &format!("Takes {}", battle.scenario().pickups[pickup].name), Notable, true)
        }
        What::Merged { into, soldiers } => said(into, &format!("{soldiers} join"), Good, false),
        _ => None,
    }
}
