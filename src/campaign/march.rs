//! The AI plays a march to its end, in camp and on the field.

use serde::Serialize;

use super::{Change, Ending, Setting, Warband};
use crate::{battle::Outcome, lab::Simulation};

#[derive(Default, Serialize)]
pub(crate) struct Marched {
    pub won: bool,
    pub battles: u32,
    /// Battles that nobody had won when time ran out.
    pub time_limits: u32,
    /// What the warband has at the end.
    pub gold: u32,
    pub levels: Vec<u32>,
}

/// `changed` is given the warband after each change, and what the change was.
pub(crate) fn march<E: From<String>>(
    mut warband: Warband,
    setting: Setting,
    mut changed: impl FnMut(&Warband, &str) -> Result<(), E>,
) -> Result<Marched, E> {
    let mut marched = Marched::default();
    loop {
        while let Some((next, done)) = warband.improved(setting) {
            warband = next;
            changed(&warband, &format!("{done}."))?;
        }
        if warband.points(setting.catalog) == 0.0 {
            (warband, _) = warband.after(&Change::GiveUp, setting)?;
            changed(&warband, "No Flag can fight, so the march is given up.")?;
            break;
        }
        let (engaged, battle) = warband.engage(warband.chosen_offer(setting), setting)?;
        changed(&engaged, &format!("{}.", battle.scenario().name))?;
        let mut simulation = Simulation::new(battle.clone());
        simulation.fight_to_the_end();
        let settled = engaged.settled(&battle, simulation.view(), setting);
        let (next, ending) = settled.ok_or_else(|| "the battle is not the one that the warband went to".to_owned())?;
        warband = next;
        changed(&warband, &warband.news.iter().map(|(_, line)| &**line).collect::<Vec<_>>().join(" "))?;
        marched.battles += 1;
        marched.time_limits += u32::from(simulation.view().outcome == Some(Outcome::TimeLimit));
        marched.won = ending == Ending::MarchWon;
        if ending != Ending::BattleWon {
            break;
        }
    }
    let levels = warband.companies.iter().filter_map(|company| Some(company.sheet(setting.catalog)?.kit.level));
    Ok(Marched { gold: warband.gold, levels: levels.collect(), ..marched })
}
