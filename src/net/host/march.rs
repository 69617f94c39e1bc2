//! A campaign that several players march. The host keeps every warband, and makes each change that is asked of him.

use std::{
    io,
    path::{Path, PathBuf},
};

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::roster::Roster;
use crate::{
    battle::{ArmyId, Battle, BattleView},
    campaign::{CampChange, CampaignData, SaveFile, Spoils, Warband, WarbandParty},
    defs::{Campaign, Catalog},
    files::{Id, decode_text, read_at_most, write_private},
    net::{
        keys::PlayerToken,
        protocol::{CampNews, HostMessage},
    },
};

const MOST_UNDONE: usize = 100;

/// It is stored.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedParty {
    /// By warband: who leads it, and his name.
    pub(super) leaders: Vec<(PlayerToken, String)>,
    pub(super) party: WarbandParty,
}

impl SavedParty {
    pub(super) fn usual_path(campaign: &str) -> Result<PathBuf, String> {
        Ok(SaveFile::usual_path(campaign)?.with_extension("party.ron"))
    }

    pub(super) fn read(path: &Path) -> Result<Option<Self>, String> {
        let name = path.display();
        let bytes = match read_at_most(path, 16 << 20) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(|error| format!("{name} cannot be read: {error}"))?,
        };
        let Self { leaders, party } =
            ron::from_str(&decode_text(&bytes).map_err(|_| format!("{name}: it is not text"))?).map_err(|error| {
                format!("{name}:{}:{}: {}", error.span.start.line, error.span.start.col, error.code)
            })?;
        if leaders.len() != party.warbands.len() {
            return Err(format!("{name}: it has not one leader for each warband"));
        }
        Ok(Some(Self { leaders, party: party.checked().map_err(|fault| format!("{name}{fault}"))? }))
    }

    /// Keeps the file under another name, so that a new party can take its place.
    pub fn retire(path: &Path) -> Result<(), String> {
        let mut names = (1..).map(|number| path.with_extension(format!("retired-{number}.ron")));
        let free = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        std::fs::rename(path, free).map_err(|error| format!("{} cannot be set aside: {error}", path.display()))
    }
}

pub(super) struct HostedMarch {
    pub campaign: Id<Campaign>,
    pub save: PathBuf,
    saved: SavedParty,
    /// By warband: as it was before each change that can be undone.
    history: Vec<Vec<Warband>>,
}

impl HostedMarch {
    pub fn new(campaign: Id<Campaign>, save: PathBuf, saved: SavedParty) -> Self {
        Self { campaign, save, history: vec![Vec::new(); saved.leaders.len()], saved }
    }

    /// With `None`, it undoes the last. A change that costs the party a day cannot be undone.
    pub fn change(&mut self, roster: &mut Roster, catalog: &Catalog, army: ArmyId, change: Option<CampChange>) {
        let place = army.index();
        let party = &mut self.saved.party;
        let before = party.warbands[place].clone();
        let done = match change {
            Some(change) if !change.fits(catalog) => Err("The host's data has no such thing".into()),
            Some(change) => party.change(place, &change, CampaignData::new(catalog, self.campaign)).inspect(|_| {
                let history = &mut self.history[place];
                history.push(before);
                history.drain(..history.len().saturating_sub(MOST_UNDONE));
            }),
            None => self.history[place].pop().ok_or("There is nothing to undo".into()).map(|earlier| {
                party.warbands[place] = earlier;
                party.warbands[place].revision = before.revision.wrapping_add(1);
                ("Your last change is undone".into(), false)
            }),
        };
        let is_for_all = matches!(done, Ok((_, true)));
        if is_for_all {
            self.history.iter_mut().for_each(Vec::clear);
        }
        if done.is_ok() {
            self.write(roster);
        }
        let said = done.map(|(done, _)| done);
        for index in 0..roster.len() {
            if roster[index].seat.as_ref().is_some_and(|seat| seat.army == army || is_for_all) {
                roster[index].is_ready = false;
                self.send_news(roster, index, Some(said.clone()), None);
            }
        }
    }

    pub fn send_news(
        &self,
        roster: &mut Roster,
        index: usize,
        said: Option<Result<String, String>>,
        spoils: Option<&[Spoils]>,
    ) {
        let Some(place) = roster[index].seat.as_ref().map(|seat| seat.army.index()) else { return };
        let Some(warband) = self.saved.party.warbands.get(place) else { return };
        let spoils = spoils.map(|all| all[place].clone());
        let news = CampNews { warband: warband.to_text(), said, spoils, can_undo: !self.history[place].is_empty() };
        roster.send(index, HostMessage::Camp(news));
    }

    /// Saves, and tells every player of his warband.
    pub fn publish(&mut self, roster: &mut Roster, spoils: Option<&[Spoils]>) {
        self.history.iter_mut().for_each(Vec::clear);
        self.write(roster);
        (0..roster.len()).for_each(|index| self.send_news(roster, index, None, spoils));
    }

    pub fn check_can_march(&self, catalog: &Catalog, army: ArmyId) -> Result<(), String> {
        self.saved.party.warbands[army.index()].check_can_march(CampaignData::new(catalog, self.campaign))
    }

    /// They go where most would go. A tie goes to the earlier warband's choice.
    pub fn engage(&mut self, roster: &mut Roster, catalog: &Catalog) -> Result<Battle, String> {
        let setting = CampaignData::new(catalog, self.campaign);
        let present = roster.players().filter(|player| player.is_present);
        let mut votes: Vec<_> =
            present.filter_map(|player| Some((player.seat.as_ref()?.army.index(), player.lane?))).collect();
        votes.sort();
        let count = |lane: &usize| votes.iter().filter(|(_, other)| other == lane).count();
        let lane = votes.iter().rev().map(|(_, lane)| *lane).max_by_key(count).unwrap_or(0);
        for place in (0..self.history.len()).filter(|place| votes.iter().all(|(voter, _)| voter != place)) {
            self.saved.party.stand_in_for(place, setting);
        }
        let battle = self.saved.party.engage(lane, setting);
        self.publish(roster, None);
        battle
    }

    pub fn settle(&mut self, roster: &mut Roster, catalog: &Catalog, battle: &Battle, view: &BattleView) {
        let spoils = self.saved.party.settle(battle, view, CampaignData::new(catalog, self.campaign));
        self.publish(roster, spoils.as_deref());
    }

    /// A party that cannot be saved is still played with.
    fn write(&self, roster: &mut Roster) {
        let text = ron::ser::to_string_pretty(&self.saved, PrettyConfig::new().depth_limit(5).compact_arrays(true));
        if let Err(error) =
            text.map_err(io::Error::other).and_then(|text| write_private(&self.save, text.as_bytes(), true))
        {
            let words = format!("The march cannot be saved to {}: {error}", self.save.display());
            roster.tell_the_host(words);
        }
    }
}
