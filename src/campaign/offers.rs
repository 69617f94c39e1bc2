//! The battles that the warband may choose between. They follow from its seed, so looking again changes nothing.

use serde::{Deserialize, Serialize};

use super::{
    CampaignData, MapSite, MarchMap, Warband,
    enemies::{Enemy, warlords_roster},
    is_default,
    warlords::Warlord,
};
use crate::{
    battle::Rng,
    defs::{BattleKind, Catalog, Difficulty, Faction, Foe, Season, Stronghold},
    files::Id,
    narration::in_a_sentence,
    setup::{FieldPlan, Landscape, price_of_soldiers},
};

/// A field, or a stronghold, of the usual size has room for so many soldiers on a side.
const SOLDIERS_ON_A_FIELD: f32 = 800.0;
const LARGEST_SCALE: f32 = 6.0;

/// It is stored once it has been chosen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Offer {
    pub way: String,
    pub foe: String,
    /// It makes the field, and rolls the dice.
    pub seed: u64,
    pub difficulty: Difficulty,
    pub enemies: Vec<Enemy>,
    /// The reward.
    pub gold: u32,
    pub item: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stronghold: Option<Stronghold>,
    #[serde(default)]
    pub kind: BattleKind,
    /// Where it is on the map.
    #[serde(default)]
    pub place: String,
    #[serde(default)]
    pub lane: usize,
    #[serde(default)]
    pub landscape: Option<Landscape>,
    /// He leads the first of the enemies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub warlord: Option<Warlord>,
    /// The host has caught up, and this is fought in place of what the map has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_caught: bool,
}

/// A foe, and for one with warlords, which faction's.
type Opponent<'a> = (&'a Foe, Option<Id<Faction>>);

impl Offer {
    /// What the enemy's soldiers would cost.
    pub fn points(&self, catalog: &Catalog) -> f64 {
        let points = |enemy: &Enemy| {
            Some(price_of_soldiers(&catalog.units[catalog.units.find(&enemy.unit).ok()?], enemy.soldiers))
        };
        self.enemies.iter().filter_map(points).sum()
    }

    pub fn soldiers(&self) -> u32 {
        self.enemies.iter().map(|enemy| enemy.soldiers).fold(0, u32::saturating_add)
    }

    pub fn kind_name(&self) -> &'static str {
        if self.stronghold.is_some() { "Siege" } else { self.kind.name() }
    }

    /// Such as "the town levy".
    pub fn foe_in_a_sentence(&self) -> String {
        in_a_sentence(&self.foe)
    }

    /// What wins it.
    pub fn aim(&self) -> &'static str {
        match self.kind {
            _ if self.stronghold.is_some() => {
                "Hold the square for a minute. Right-click a wall to climb it, or with engines to batter it."
            }
            BattleKind::Pitched => "Drive the enemy from the field.",
            BattleKind::Ambush => "You lie hidden by the road. Let the column come up, and fall on its flanks.",
            BattleKind::Crossing => "Get over the river, and hold the far bank for a minute or drive the enemy off.",
            BattleKind::Rearguard => "Hold out against two waves, or drive them off.",
            BattleKind::Escort => {
                "Bring the pilgrims across, or drive the enemy off. The reward is paid only if they live."
            }
            BattleKind::Relief => {
                "A third of the enemy is falling on your allies. The reward is paid only if some of those stand."
            }
        }
    }

    pub fn can_take_the_warlord(&self, setting: CampaignData) -> bool {
        self.warlord.as_ref().is_some_and(|warlord| warlord.escapes >= setting.campaign.lives)
    }

    /// What the warband knows of its warlord.
    pub fn history(&self) -> Option<String> {
        self.warlord.as_ref()?.history()
    }
}

impl Warband {
    pub fn map(&self, setting: CampaignData) -> MarchMap {
        let mut map = MarchMap::new(setting.campaign, self.seed);
        // The other kinds are laid out for one army on each side.
        if self.party.is_some() {
            map.stages.iter_mut().flatten().for_each(|site| site.kind = BattleKind::Pitched);
        }
        map
    }

    /// The field of its last victory. Returns `None` at the start, and if it is not known.
    pub fn site<'m>(&self, map: &'m MarchMap) -> Option<&'m MapSite> {
        let site = map.stages.get(self.stage.checked_sub(1)?)?.get(*self.lanes.last()?)?;
        (!site.onward.is_empty()).then_some(site)
    }

    /// One for each road that it can take.
    pub fn offers(&self, setting: CampaignData) -> Vec<Offer> {
        let map = self.map(setting);
        let is_reached = |site: &&MapSite| self.site(&map).is_none_or(|here| here.onward.contains(&site.lane));
        let opponents = self.opponents(setting);
        let first =
            Rng::of_seed(self.seed, (4 << 32) + self.stage_in(setting) as u64).die(opponents.len() as u32) as usize;
        let sites = map.stages[self.stage_in(setting)].iter().filter(is_reached).zip(first..);
        sites.map(|(site, turn)| self.offer(setting, site, opponents[turn % opponents.len()])).collect()
    }

    pub fn field_plan(&self, offer: &Offer, setting: CampaignData) -> FieldPlan {
        let stages = setting.campaign.stages.len();
        let seasons = [Season::Spring, Season::Summer, Season::Summer, Season::Autumn];
        // Its own Flags are reckoned from the levies, so that hiring does not change the field.
        let own = 1.4 * self.levy_soldiers(setting) as f32 / if offer.stronghold.is_some() { 3.0 } else { 1.0 };
        let scale = (own.max(offer.soldiers() as f32) / SOLDIERS_ON_A_FIELD).sqrt().max(1.0);
        let scale = scale * (self.place().warbands as f32).sqrt();
        FieldPlan {
            name: offer.place.clone(),
            seed: offer.seed,
            scale: ((scale * 4.0).round() / 4.0).clamp(1.0, LARGEST_SCALE),
            season: seasons[self.stage_in(setting) * seasons.len() / stages],
            landscape: offer.landscape,
            stronghold: offer.stronghold,
        }
    }

    /// Those who can be met next. The last that it fought is left out, if there is anyone else.
    fn opponents<'a>(&self, setting: CampaignData<'a>) -> Vec<Opponent<'a>> {
        let campaign = setting.campaign;
        let stage = self.stage_in(setting) + 1;
        let mut foes: Vec<_> = campaign.foes.iter().filter(|foe| foe.from <= stage).collect();
        if self.is_last_stage(setting) {
            foes = vec![&campaign.last_foe];
        } else if foes.iter().any(|foe| stage <= foe.until) {
            foes.retain(|foe| stage <= foe.until);
        }
        let factions = |foe: &Foe| if foe.warlords { self.rivals(setting) } else { vec![None] };
        let mut all: Vec<_> =
            foes.into_iter().flat_map(|foe| factions(foe).into_iter().map(move |faction| (foe, faction))).collect();
        let is_new = |(foe, faction): &Opponent| {
            faction.map_or(&*foe.name, |id| setting.catalog.factions.text_id(id)) != self.last_foe
        };
        if all.iter().any(is_new) {
            all.retain(is_new);
        }
        if self.is_last_stage(setting) {
            let escapes = |(_, faction): &Opponent| {
                faction.map(|id| self.warlord_of(setting.catalog.factions.text_id(id)).escapes)
            };
            let most = all.iter().map(escapes).max();
            all.retain(|opponent| Some(escapes(opponent)) == most);
        }
        all
    }

    fn offer(&self, setting: CampaignData, site: &MapSite, (foe, faction): Opponent) -> Offer {
        let CampaignData { catalog, campaign } = setting;
        let stage = self.next_stage(setting);
        let way = site.way.map(|way| &campaign.ways[way]);
        let host = campaign.host.as_ref().filter(|_| self.lead(setting) == Some(0));
        let is_caught = host.is_some() && site.stronghold.is_none();
        let kind = if is_caught && self.party.is_none() { BattleKind::Rearguard } else { site.kind };
        let warlord = faction.map(|id| self.warlord_of(catalog.factions.text_id(id)));
        let escapes = warlord.as_ref().map(|warlord| warlord.escapes);

        let of_kind = campaign.battles.iter().find(|battle| battle.kind == kind && site.stronghold.is_none());
        let growth = [
            way.map_or(1.0, |way| way.danger),
            of_kind.map_or(1.0, |battle| battle.danger),
            host.map_or(1.0, |host| host.danger),
            1.0 + campaign.delay * f64::from(self.days_lost),
            1.0 + campaign.renown * f64::from(self.victories),
            1.0 + campaign.grudge * f64::from(escapes.unwrap_or(0)),
        ];
        let points = f64::from(stage.points) * growth.into_iter().product::<f64>();
        let enemies = if foe.warlords {
            let leader = (faction, &warlord.clone().unwrap_or_default());
            let roster = warlords_roster(setting, leader, (points / f64::from(stage.size)) as u32, site.seed);
            self.raise_enemies(setting, roster.into_iter(), escapes, (points, site.seed))
        } else {
            self.raise_enemies(setting, foe.units.iter().copied().cycle(), None, (points, site.seed))
        };

        let mut dice = Rng::of_seed(site.seed, 4);
        let has_item = way.is_some_and(|way| dice.share() < way.item) && !is_caught;
        let item = dice.pick(&campaign.loot.items).filter(|_| has_item);
        let riches = if is_caught { 0.0 } else { way.map_or(1.0, |way| way.riches) };
        Offer {
            way: way.map_or("The last battle", |way| &way.name).into(),
            foe: warlord.as_ref().map_or_else(|| foe.name.clone(), |warlord| warlord.name(catalog, self.seed)),
            seed: site.seed,
            difficulty: stage.difficulty,
            enemies,
            gold: (f64::from(stage.reward) * riches).round() as u32,
            item: item.map(|id| catalog.items.text_id(*id).into()),
            stronghold: site.stronghold,
            kind,
            place: site.name.clone(),
            lane: site.lane,
            landscape: Some(site.landscape),
            warlord,
            is_caught,
        }
    }
}
