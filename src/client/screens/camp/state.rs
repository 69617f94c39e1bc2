//! The player's warband in the window. Every change is saved as it is made.

use std::{path::PathBuf, time::SystemTime};

use bevy::prelude::*;

use super::{left_battles::settle_finished, party::SharedCamp};
use crate::{
    battle::{Battle, BattleView},
    campaign::{CampChange, CampaignData, LoadedWarband, Offer, SaveFile, Spoils, Warband},
    client::{
        multiplayer::send,
        state::{ErrorNotice, GameData, Launch},
        widgets::cycled,
    },
    defs::{Catalog, Faction},
    files::{Id, warn},
    net::GuestMessage,
};

/// Which warband to play.
#[derive(Clone)]
pub(crate) struct CampOptions {
    pub campaign: String,
    /// With none, the user's own for that campaign.
    pub save: Option<PathBuf>,
    /// For a new one.
    pub seed: Option<u64>,
    pub faction: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum CampTab {
    #[default]
    Map,
    Flag,
    Training,
    Hiring,
    Report,
}

#[derive(Resource)]
pub(in crate::client::screens) struct Camp {
    pub(super) options: CampOptions,
    /// He marches with others.
    pub(super) shared: Option<SharedCamp>,
    store: Option<SaveFile>,
    pub(super) found: LoadedWarband,
    pub(super) flag: usize,
    pub(super) tab: CampTab,
    /// The pages of the list of Flags, and of the tab's list.
    pub(super) list_pages: [usize; 2],
    /// What came of the last press.
    pub(super) said: Option<Result<String, String>>,
    /// The words of a button that waits to be pressed a second time.
    pub(super) asking: Option<&'static str>,
    /// Of the field that has been chosen on the map.
    pub(super) lane: Option<usize>,
    /// Each change since the last battle, with the warband as it was before it.
    pub(super) history: Vec<(Warband, CampChange)>,
    /// Of the last battle that was settled.
    pub(super) spoils: Option<Spoils>,
}

impl Default for CampOptions {
    fn default() -> Self {
        Self { campaign: "standard".into(), save: None, seed: None, faction: None }
    }
}

impl Camp {
    pub fn new(options: CampOptions) -> Self {
        let (store, flag, tab, list_pages, said, asking, lane, history, spoils) = default();
        Self {
            options,
            shared: None,
            store,
            found: LoadedWarband::Nothing,
            flag,
            tab,
            list_pages,
            said,
            asking,
            lane,
            history,
            spoils,
        }
    }

    /// The one that has been chosen on the map, or else the first.
    pub(super) fn next_battle(&self, warband: &Warband, setting: CampaignData) -> Offer {
        let mut offers = warband.offers(setting);
        offers.swap_remove(offers.iter().position(|offer| Some(offer.lane) == self.lane).unwrap_or(0))
    }

    pub(super) fn setting<'a>(&self, catalog: &'a Catalog) -> Result<CampaignData<'a>, String> {
        Ok(CampaignData::new(catalog, catalog.campaigns.named(&self.options.campaign)?))
    }

    pub(super) fn campaign_id(&self) -> &str {
        &self.options.campaign
    }

    pub(super) fn warband(&self) -> Result<&Warband, String> {
        if let LoadedWarband::Warband(warband) = &self.found { Ok(warband) } else { Err("There is no warband".into()) }
    }

    pub(super) fn can_undo(&self) -> bool {
        self.shared.as_ref().map_or(!self.history.is_empty(), |shared| shared.can_undo)
    }

    /// Of the next warband that is raised.
    pub(super) fn next_faction(&self, setting: CampaignData) -> Option<Id<Faction>> {
        setting.faction_named(self.options.faction.as_ref()?).ok()
    }

    /// Unless what it has is still what is on disk. Returns whether it did.
    pub(super) fn read(&mut self) -> bool {
        if self.shared.is_some()
            || (self.store.as_ref().is_some_and(|store| !store.is_stale()) && self.warband().is_ok())
        {
            return false;
        }
        self.history.clear();
        let path = self.options.save.clone().map_or_else(|| SaveFile::usual_path(&self.options.campaign), Ok);
        (self.store, self.found) = match path.map(SaveFile::open) {
            Ok((store, found)) => (Some(store), found),
            Err(cause) => (None, LoadedWarband::Barred(cause)),
        };
        true
    }

    fn new_warband(&mut self, setting: CampaignData) -> Warband {
        let by_chance = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_nanos().into();
        self.flag = default();
        self.tab = default();
        self.history.clear();
        Warband::new(setting, self.next_faction(setting), self.options.seed.take().unwrap_or_else(by_chance))
    }
}

/// `step` gives the next warband, and what to say. One that cannot be saved is still played with.
fn advance(world: &mut World, step: impl FnOnce(&mut Camp, CampaignData) -> Result<(Warband, Option<String>), String>) {
    let catalog = world.resource::<GameData>().catalog.clone();
    let camp = world.resource_mut::<Camp>().into_inner();
    camp.asking = None;
    let (warband, words) = match camp.setting(&catalog).and_then(|setting| step(camp, setting)) {
        Ok(next) => next,
        Err(refusal) => return camp.said = Some(Err(refusal)),
    };
    let fault = camp.store.as_mut().and_then(|store| store.save(&warband).err());
    camp.flag = camp.flag.min(warband.companies.len().saturating_sub(1));
    camp.said = words.map(Ok);
    camp.found = LoadedWarband::Warband(warband);
    if let Some(fault) = fault {
        warn(&fault);
        world.resource_mut::<ErrorNotice>().0 = Some(format!("You can play on, but {fault}"));
    }
}

fn unless_changed_elsewhere(camp: &mut Camp) -> Result<&Warband, String> {
    if camp.read() {
        Err("Another window has changed this warband, and it has been read again".into())
    } else {
        camp.warband()
    }
}

/// Reads the save, or else raises a warband.
pub(super) fn open_warband(world: &mut World) {
    let mut camp = world.resource_mut::<Camp>();
    camp.read();
    camp.options.faction = camp.options.faction.clone().or_else(|| camp.warband().ok()?.faction.clone());
    if matches!(camp.found, LoadedWarband::Nothing) {
        advance(world, |camp, setting| Ok((camp.new_warband(setting), None)));
    }
    settle_finished(world);
}

pub(super) fn make(world: &mut World, change: &CampChange) {
    if world.resource::<Camp>().shared.is_some() {
        return send(world, GuestMessage::Camp(Some(change.clone())));
    }
    advance(world, |camp, setting| {
        let before = unless_changed_elsewhere(camp)?.clone();
        let (next, done) = before.after(change, setting)?;
        camp.history.push((before, change.clone()));
        match change {
            CampChange::GiveUp | CampChange::Detour => camp.tab = CampTab::Map,
            CampChange::Hire { .. } => camp.flag = next.companies.len() - 1,
            _ => {}
        }
        Ok((next, Some(done)))
    });
}

pub(super) fn undo(world: &mut World) {
    if world.resource::<Camp>().shared.is_some() {
        return send(world, GuestMessage::Camp(None));
    }
    advance(world, |camp, _| {
        let revision = unless_changed_elsewhere(camp)?.revision.wrapping_add(1);
        let (mut before, _) = camp.history.pop().ok_or("There is nothing to undo")?;
        before.revision = revision;
        Ok((before, Some("Your last change is undone".into())))
    });
}

/// A warband that has done nothing yet is raised again at once.
pub(super) fn choose_faction(world: &mut World, by: isize) {
    let catalog = world.resource::<GameData>().catalog.clone();
    let mut camp = world.resource_mut::<Camp>();
    let Ok(setting) = camp.setting(&catalog) else { return };
    let all: Vec<_> = [None].into_iter().chain(setting.factions().into_iter().map(Some)).collect();
    let faction = cycled(&all, camp.next_faction(setting), by);
    camp.options.faction = faction.map(|id| catalog.factions.text_id(id).into());
    advance(world, |camp, setting| match unless_changed_elsewhere(camp)? {
        Warband { revision: 0, seed, .. } => Ok((
            Warband::new(setting, faction, *seed),
            faction.map(|id| setting.catalog.factions[id].description.trim_end_matches('.').into()),
        )),
        warband => {
            Ok((warband.clone(), Some("This warband stays as it is. New warband raises one of that faction".into())))
        }
    });
}

pub(super) fn go_back_to(world: &mut World, previous: Warband) {
    advance(world, |_, _| Ok((previous, Some("The save before it is in use".into()))));
    settle_finished(world);
}

pub(super) fn start_afresh(world: &mut World) {
    advance(world, |camp, setting| {
        let kept = match (&camp.store, camp.warband()) {
            (Some(store), Ok(_)) => Some(store.retire()?),
            _ => None,
        };
        let name = kept.and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
        Ok((camp.new_warband(setting), name.map(|name| format!("The old warband is kept as {name}"))))
    });
}

pub(super) fn march_to(world: &mut World, offer: Offer) {
    if world.resource::<Camp>().shared.is_some() {
        return send(world, GuestMessage::March(offer.lane));
    }
    let mut launch = None;
    advance(world, |camp, setting| {
        let (next, battle) = unless_changed_elsewhere(camp)?.engage(offer, setting)?;
        launch = Some(Launch::Battle(battle));
        camp.history.clear();
        Ok((next, None))
    });
    launch.into_iter().for_each(|launch| world.insert_resource(launch));
}

/// As soon as the battle is over, so that closing the window at the results loses nothing.
pub(in crate::client::screens) fn settle(world: &mut World) {
    if !Warband::is_battle_of_one(world.resource()) || world.resource::<Battle>().players.is_some() {
        return;
    }
    world.resource_mut::<Camp>().read();
    let battle = world.resource::<Battle>().clone();
    world.resource_scope(|world, view: Mut<BattleView>| settle_battle(world, &battle, &view));
}

pub(super) fn settle_battle(world: &mut World, battle: &Battle, view: &BattleView) {
    let (camp, catalog) = (world.resource::<Camp>(), &world.resource::<GameData>().catalog);
    let known = camp.warband().ok().zip(camp.setting(catalog).ok());
    if let Some((next, spoils)) = known.and_then(|(warband, setting)| warband.settled(battle, view, setting)) {
        advance(world, |camp, _| {
            camp.tab = default();
            camp.list_pages = default();
            camp.lane = None;
            camp.history.clear();
            camp.spoils = Some(spoils);
            Ok((next, None))
        });
    }
}
