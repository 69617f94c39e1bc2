//! `flagfall campaign`.

use std::path::PathBuf;

use clap::{Args, value_parser};
use rayon::prelude::*;
use serde_json::json;

use super::{
    DataArgs, Failure, WindowArgs,
    destinations::{self, Destination, OutputFormat},
    output::{print, print_json, printable, progress_bar, warn},
};
use crate::{
    campaign::{CampaignData, LoadedWarband, MarchSummary, SaveFile, Warband, autoplay},
    defs::Faction,
    files::{Id, counted},
};

#[derive(Args)]
pub(super) struct CampaignArgs {
    /// The id of a campaign
    #[arg(default_value = "standard")]
    campaign: String,
    /// Let the AI play one march with no window, leaving your own warband alone
    #[arg(long)]
    auto: bool,
    /// The seed of a new warband's march [default: 0 with --auto, and otherwise by chance]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The faction that a new warband is raised from [default: the campaign's own company]
    #[arg(long, value_name = "ID")]
    faction: Option<String>,
    /// Play so many marches, each with a new warband and the next seed, and count those that are won
    #[arg(long, value_name = "N", requires = "auto", conflicts_with = "save", value_parser = value_parser!(u32).range(1..=1_000_000))]
    runs: Option<u32>,
    /// Keep the warband in this file, and go on with the one that is there
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArgs,
}

impl CampaignArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let json = self.window.json;
        let save = Destination { option: "--save", path: self.save.as_deref(), format: OutputFormat::Warband };
        destinations::check(&[save], &data.folders(), None)?;
        if !self.auto {
            #[cfg(feature = "client")]
            return self.window.open_camp(
                data,
                crate::client::CampOptions {
                    campaign: self.campaign,
                    save: self.save,
                    seed: self.seed,
                    faction: self.faction,
                },
            );
            #[cfg(not(feature = "client"))]
            return Err(Failure::no_client());
        }
        let catalog = data.catalog()?;
        let setting = CampaignData::new(&catalog, catalog.campaigns.named(&self.campaign)?);
        let seed = self.seed.unwrap_or(0);
        let faction = self.faction.map(|id| setting.faction_named(&id)).transpose()?;
        match self.runs {
            Some(runs) => play_many(setting, faction, seed, runs, json),
            None => play_one(setting, faction, seed, self.save, json),
        }
    }
}

/// Each change is told once it has been saved.
fn play_one(
    setting: CampaignData,
    faction: Option<Id<Faction>>,
    seed: u64,
    save: Option<PathBuf>,
    json: bool,
) -> Result<(), Failure> {
    let (mut store, found) = save.map(SaveFile::open).unzip();
    let warband = match found {
        None | Some(LoadedWarband::Nothing) => Warband::new(setting, faction, seed),
        Some(LoadedWarband::Warband(warband)) => warband,
        Some(LoadedWarband::Damaged { cause, previous: Some(previous) }) => {
            warn(&format!("{cause}\nThe save before it is used, and a damaged file is kept beside it."));
            previous
        }
        Some(LoadedWarband::Damaged { cause, previous: None } | LoadedWarband::Barred(cause)) => {
            return Err(cause.into());
        }
    };
    warband.troubles(setting).iter().for_each(|trouble| warn(trouble));
    let summary = autoplay(warband, setting, |warband, change| {
        store.iter_mut().try_for_each(|store| store.save(warband))?;
        if json { Ok(()) } else { print(&format!("{:>4}  {}", warband.revision, printable(change))) }
    })?;
    let MarchSummary { won, battles, .. } = summary;
    match json {
        true => print_json(&summary),
        false => print(&format!(
            "\nThe march is {} after {}.",
            if won { "won" } else { "lost" },
            counted(battles as usize, "battle")
        )),
    }
}

fn play_many(
    setting: CampaignData,
    faction: Option<Id<Faction>>,
    seed: u64,
    runs: u32,
    json: bool,
) -> Result<(), Failure> {
    let progress = progress_bar("marches", runs.into());
    let play =
        |run: u32| autoplay(Warband::new(setting, faction, seed.wrapping_add(run.into())), setting, |_, _| Ok(()));
    let marches: Result<Vec<_>, String> = (0..runs).into_par_iter().map(play).inspect(|_| progress.inc(1)).collect();
    drop(progress);
    let marches = marches?;
    let won = marches.iter().filter(|summary| summary.won).count();
    let time_limits: u32 = marches.iter().map(|summary| summary.time_limits).sum();
    let lost_at = |stage| marches.iter().filter(|summary| !summary.won && summary.battles as usize == stage).count();
    let lost: Vec<_> = (1..=setting.campaign.stages.len()).map(lost_at).collect();
    let fought = || marches.iter().flat_map(|summary| &summary.fought);
    let battles = fought().count();
    let victories = fought().filter(|battle| battle.won).count();
    let with_items = fought().filter(|battle| battle.won && !battle.items.is_empty()).count();
    if json {
        return print_json(&json!({
            "runs": runs, "wins": won, "lost_in_battle": lost, "time_limits": time_limits,
            "battles": battles, "battles_won": victories, "battles_with_items": with_items, "marches": marches,
        }));
    }
    let rows: String =
        lost.iter().zip(1..).map(|(count, stage)| format!("{count:>6}  lost in battle {stage}\n")).collect();
    print(&format!(
        "{rows}{won:>6}  won, of {runs}\n{with_items:>6}  of {victories} victories gave an item\n\
         {time_limits:>6}  of {battles} battles reached the time limit"
    ))
}
