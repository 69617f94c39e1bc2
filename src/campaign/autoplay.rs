//! The AI plays a march to its end, in camp and on the field.

use serde::Serialize;

use super::{CampChange, CampaignData, MarchProgress, Spoils, Warband};
use crate::{battle::Outcome, lab::Simulation};

#[derive(Default, Serialize)]
pub(crate) struct MarchSummary {
    pub won: bool,
    pub battles: u32,
    /// Battles that nobody had won when time ran out.
    pub time_limits: u32,
    /// What the warband has at the end.
    pub gold: u32,
    pub levels: Vec<u32>,
    pub fought: Vec<FoughtBattle>,
}

#[derive(Serialize)]
pub(crate) struct FoughtBattle {
    pub foe: String,
    pub kind: String,
    pub won: bool,
    /// The player's, at its start.
    pub soldiers: u32,
    /// The ids of those that were gained.
    pub items: Vec<String>,
    /// The ids of the enemy's units, one for each Flag.
    pub roster: Vec<String>,
    pub seconds: f64,
}

/// `changed` is given the warband after each change, and what the change was.
pub(crate) fn autoplay<E: From<String>>(
    mut warband: Warband,
    setting: CampaignData,
    mut changed: impl FnMut(&Warband, &str) -> Result<(), E>,
) -> Result<MarchSummary, E> {
    let mut summary = MarchSummary::default();
    loop {
        while let Some((next, done)) = warband.after_ai_change(setting) {
            warband = next;
            changed(&warband, &format!("{done}."))?;
        }
        if !warband.can_fight(setting) {
            (warband, _) = warband.after(&CampChange::GiveUp, setting)?;
            changed(&warband, "No Flag can fight, so the march is given up.")?;
            break;
        }
        let offer = warband.chosen_offer(setting);
        let soldiers = warband.soldiers(setting);
        let (engaged, battle) = warband.engage(offer.clone(), setting)?;
        changed(
            &engaged,
            &format!("{}. {} against {}.", battle.scenario().name, offer.kind_name(), offer.foe_in_a_sentence()),
        )?;
        let mut simulation = Simulation::new(battle.clone());
        simulation.fight_to_the_end();
        let settled = engaged.settled(&battle, simulation.view(), setting);
        let (next, Spoils { progress, items, .. }) =
            settled.ok_or_else(|| "the battle is not the one that the warband went to".to_owned())?;
        warband = next;
        changed(&warband, &warband.news.iter().map(|(_, line)| &**line).collect::<Vec<_>>().join(" "))?;
        summary.battles += 1;
        summary.fought.push(FoughtBattle {
            kind: if offer.stronghold.is_some() { "siege".into() } else { format!("{:?}", offer.kind).to_lowercase() },
            won: progress != MarchProgress::MarchLost,
            foe: offer.foe,
            soldiers,
            items,
            roster: offer.enemies.into_iter().map(|enemy| enemy.unit).collect(),
            seconds: simulation.view().seconds,
        });
        summary.time_limits += u32::from(simulation.view().outcome == Some(Outcome::TimeLimit));
        summary.won = progress == MarchProgress::MarchWon;
        if progress != MarchProgress::BattleWon {
            break;
        }
    }
    let levels = warband.companies.iter().filter_map(|company| Some(company.sheet(setting.catalog)?.kit.level));
    Ok(MarchSummary { gold: warband.gold, levels: levels.collect(), ..summary })
}
