//! The camp: the warband's Flags at the left, and beside them the map or whatever else has been chosen.

mod encounter;
mod flags;
mod gear;
mod hiring;
mod left_battles;
mod map;
mod next_battle;
mod party;
mod perks;
mod preview;
mod report;
mod spoils;
mod state;
mod training;

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::page::{foot, paper, spawn_dimmed};
use crate::{
    campaign::{CampChange, CampaignData, Company, LoadedWarband, Price, Warband},
    client::{
        describe::DOT,
        render::Portraits,
        replay::ReplaySession,
        state::{Backdrop, GameData, Launch, Screen, rgb},
        widgets::{
            ACCENT, BAD, Caption, FAINT, GOOD, INK, Look, OnPress, PAPER, Tooltip, bound, bound_button, bound_caption,
            button, caption, column, frame, pager, row, section, small_button, spread, stepped_setting, text,
        },
    },
    defs::{Catalog, ModelRef, Unit, army_colours},
    files::counted,
};
pub(super) use left_battles::unfinished_of_the_warband;
use preview::Previews;
pub(super) use spoils::{fill_spoils, spoils_of_this_battle};
pub(crate) use state::CampOptions;
pub(super) use state::settle;
use state::{Camp, CampTab, open_warband};

/// Of the part beside the list of Flags.
const WIDTH: f32 = 930.0;

/// What every part of the page is built from.
#[derive(Clone, Copy)]
struct CampView<'a> {
    camp: &'a Camp,
    warband: &'a Warband,
    setting: CampaignData<'a>,
    /// It has each Flag's own unit.
    warband_catalog: &'a Catalog,
}

/// The catalog with a unit for each of these companies. It is slow to make, so it is kept.
#[derive(Resource, Default)]
pub(super) struct WarbandCatalog(Option<(Vec<Company>, Arc<Catalog>)>);

#[derive(SystemParam)]
pub(super) struct CampSources<'w> {
    data: Res<'w, GameData>,
    camp: Res<'w, Camp>,
    cache: ResMut<'w, WarbandCatalog>,
}

impl CampSources<'_> {
    /// `None` if there is no warband to show.
    fn view(&mut self) -> Option<CampView<'_>> {
        let catalog = &self.data.catalog;
        let (warband, setting) = self.camp.warband().ok().zip(self.camp.setting(catalog).ok())?;
        self.cache.0.take_if(|(companies, _)| *companies != warband.companies || self.data.is_changed());
        let load = || Catalog::load(&warband.files(catalog)).map_or_else(|_| catalog.clone(), Arc::new);
        let (_, warband_catalog) = self.cache.0.get_or_insert_with(|| (warband.companies.clone(), load()));
        Some(CampView { camp: &self.camp, warband, setting, warband_catalog })
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WarbandCatalog>().add_systems(OnEnter(Screen::Camp), spawn_screen);
    app.add_plugins((preview::plugin, party::plugin));
}

/// With options, the game begins in that camp.
pub(in crate::client) fn choose_camp(world: &mut World, options: Option<CampOptions>) {
    world.insert_resource(Camp::new(options.clone().unwrap_or_default()));
    if options.is_some() {
        open_warband(world);
        world.resource_mut::<NextState<Screen>>().set(Screen::Camp);
    }
}

pub(super) fn enter() -> OnPress {
    OnPress::new(|world| {
        open_warband(world);
        Screen::Camp.open(world);
        if !world.contains_resource::<Backdrop>() {
            world.insert_resource(Launch::Backdrop);
        }
    })
}

fn camp(world: &World) -> &Camp {
    world.resource()
}

/// As the key of a section that shows it.
fn warband(world: &World) -> Option<Warband> {
    camp(world).warband().ok().cloned()
}

/// Any press ends whatever was being asked or said.
fn press(action: impl Fn(&mut World) + Send + Sync + 'static) -> OnPress {
    OnPress::new(move |world| {
        let mut camp = world.resource_mut::<Camp>();
        camp.asking = None;
        camp.said = None;
        action(world);
    })
}

impl<'a> CampView<'a> {
    fn colour(self) -> Color {
        let catalog = self.setting.catalog;
        rgb(army_colours(&[(None, self.warband.faction(catalog).map(|id| &catalog.factions[id]))])[0])
    }

    fn unit_of(self, flag: usize) -> Option<&'a Unit> {
        Warband::unit_of(self.warband_catalog, flag).map(|id| &self.warband_catalog.units[id])
    }

    /// Its own, or else its army's.
    fn banner_of(self, flag: usize, portraits: &mut Portraits) -> Handle<Image> {
        let catalog = self.setting.catalog;
        let own =
            self.warband.companies.get(flag).and_then(|company| catalog.models.find(company.banner.as_ref()?).ok());
        let of_unit = || self.warband.companies.get(flag)?.sheet(catalog)?.unit.banner.clone();
        let of_faction = || catalog.factions[self.warband.faction(catalog)?].banner.clone();
        let banner = own.map(ModelRef::Listed).or_else(of_unit).or_else(of_faction);
        portraits.of_banner(catalog, catalog.model(&banner.unwrap_or(catalog.models.shipped("banner"))), self.colour())
    }

    fn refusal(self, change: &CampChange) -> Option<String> {
        self.warband.after(change, self.setting).err()
    }

    /// It shows its price, and says why when it cannot be pressed.
    fn action(self, words: &str, change: CampChange, about: &str) -> impl Bundle + use<> {
        let words = match self.warband.price(&change, self.setting) {
            Price::Gold(gold) | Price::Proceeds(gold) if gold > 0 => format!("{words} for {gold} gold"),
            Price::Practice(points) => format!("{words} for {points}"),
            _ => words.into(),
        };
        let refusal = self.refusal(&change).map(|refusal| refusal + ".");
        let look = Look::Plain.only_if(refusal.is_none());
        let tip = Tooltip::new(&words, format!("{about}\n{}", refusal.unwrap_or_default()).trim());
        (Previews(change.clone()), small_button(&words, look, press(move |world| state::make(world, &change))), tip)
    }

    /// The part of the tab's list that is shown, with a pager if there is more.
    fn page_of<'l, T>(self, list: &'l [T], on_a_page: usize, parent: &mut ChildSpawnerCommands) -> &'l [T] {
        let pages = list.len().div_ceil(on_a_page);
        let page = self.camp.list_pages[1].min(pages.saturating_sub(1));
        pager(parent, (page, pages), |camp: &mut Camp| &mut camp.list_pages[1]);
        list.chunks(on_a_page).nth(page).unwrap_or_default()
    }
}

/// A button that must be pressed twice, for what would be a grave slip.
fn twice(words: &'static str, about: &'static str, action: impl Fn(&mut World) + Send + Sync + 'static) -> impl Bundle {
    let is_asking = move |world: &World| camp(world).asking == Some(words);
    let step = OnPress::new(move |world| {
        let is_sure = is_asking(world);
        let mut camp = world.resource_mut::<Camp>();
        camp.asking = if is_sure { None } else { Some(words) };
        camp.said = None;
        if is_sure {
            action(world);
        }
    });
    let shown = move |world: &World| if is_asking(world) { format!("{words}: are you sure?") } else { words.into() };
    (bound_button(shown, move |world| Look::chosen_if(is_asking(world)), step), Tooltip::new(words, about))
}

fn spawn_screen(mut commands: Commands) {
    // A battle that has just been left is saved as the backdrop begins, and only then can be offered.
    let key = |world: &World| {
        (
            std::mem::discriminant(&camp(world).found),
            camp(world).shared.is_some(),
            world.contains_resource::<Backdrop>(),
        )
    };
    spawn_dimmed(&mut commands, Screen::Camp).insert(section(key, fill_screen));
}

fn fill_screen(In(root): In<Entity>, data: Res<GameData>, current: Res<Camp>, mut commands: Commands) {
    let setting = match (&current.found, current.setting(&data.catalog)) {
        (LoadedWarband::Warband(_), Ok(setting)) => setting,
        (found, setting) => return no_warband(found, setting.err(), commands.entity(root)),
    };
    paper(commands.entity(root), &setting.campaign.name, 1240.0, |page| {
        let corner = Node {
            position_type: PositionType::Absolute,
            right: px(16),
            top: px(16),
            padding: px(10).left(),
            ..row(0.0)
        };
        let gold =
            |world: &World| (format!("{} gold", camp(world).warband().map_or(0, |warband| warband.gold)), ACCENT);
        let progress = bound_caption(17.0, |world| (progress(world).unwrap_or_default(), FAINT));
        page.spawn((corner, BackgroundColor(PAPER.lighter(0.01)), children![progress, bound_caption(20.0, gold)]));
        page.spawn(Node { column_gap: px(18), height: px(548), ..default() }).with_children(lanes);
        let said = bound_caption(14.0, |world| match &camp(world).said {
            Some(Ok(done)) => (format!("{done}."), GOOD),
            Some(Err(refusal)) => (format!("{}.", refusal.lines().next().unwrap_or_default()), BAD),
            None => ("Every change is saved, and can be undone until you march.".into(), FAINT),
        });
        if current.shared.is_some() {
            page.spawn(party::foot(said));
            return;
        }
        foot(page, |foot| {
            let lines = Node {
                flex_grow: 1.0,
                min_width: px(0),
                align_items: AlignItems::Start,
                overflow: Overflow::clip(),
                ..column(0.0)
            };
            foot.spawn((lines, children![said, preview::line()]));
            let give_up = twice(
                "Give up the march",
                "The warband keeps all that it has, and begins another. A battle that it has left no longer counts.",
                |world| state::make(world, &CampChange::GiveUp),
            );
            let afresh =
                twice("New warband", "Start from nothing. The old save is kept beside the new.", state::start_afresh);
            let mut buttons = foot.spawn((Node { flex_shrink: 0.0, ..row(8.0) }, children![give_up, afresh]));
            if !setting.factions().is_empty() {
                let about = "Until you have done anything, this changes the warband. After that, it is for the next New warband.";
                buttons.with_child((
                    stepped_setting("Faction", next_faction, state::choose_faction),
                    Tooltip::new("Faction", about),
                ));
            }
        });
    });
}

fn next_faction(world: &World) -> String {
    let catalog = &world.resource::<GameData>().catalog;
    let faction = camp(world).setting(catalog).ok().and_then(|setting| camp(world).next_faction(setting));
    faction.map_or("Free company", |id| &catalog.factions[id].name).into()
}

fn progress(world: &World) -> Option<String> {
    let warband = camp(world).warband().ok()?;
    let setting = camp(world).setting(&world.resource::<GameData>().catalog).ok()?;
    let won = if warband.victories > 0 { format!(" ({} won)", warband.victories) } else { String::new() };
    let (stage, stages) = (warband.stage_in(setting) + 1, setting.campaign.stages.len());
    let march = if warband.marches == 0 {
        "First march".into()
    } else {
        format!("March no. {}", warband.marches.saturating_add(1))
    };
    Some(format!("{march}{won}{DOT}Battle {stage} of {stages}{DOT}"))
}

fn lanes(columns: &mut ChildSpawnerCommands) {
    let lane = |width: f32, gap| Node { width: px(width), flex_shrink: 0.0, overflow: Overflow::clip(), ..column(gap) };
    columns.spawn((lane(262.0, 2.0), section(|world| (warband(world), camp(world).list_pages[0]), flags::fill_list)));
    let shown = |world: &World| {
        let Camp { tab, flag, list_pages, lane, .. } = *camp(world);
        (warband(world), tab, flag, list_pages[1], lane)
    };
    let tabs = [CampTab::Map, CampTab::Flag, CampTab::Training, CampTab::Hiring, CampTab::Report].map(tab_button);
    let tabs = (row(6.0), Children::spawn(SpawnIter(tabs.into_iter())));
    let actions = (row(6.0), section(|world| (warband(world), camp(world).can_undo()), fill_actions));
    let top = (spread(8.0), children![tabs, actions]);
    columns.spawn((lane(WIDTH, 7.0), children![top, (column(7.0), section(shown, fill_tab))]));
}

fn tab_button(tab: CampTab) -> impl Bundle {
    let turn = press(move |world| {
        let mut camp = world.resource_mut::<Camp>();
        camp.tab = tab;
        camp.list_pages[1] = 0;
    });
    let words = bound(move |world| match (tab, camp(world).warband().map_or(0, |warband| warband.baggage.len())) {
        (CampTab::Map, _) => Text::new("Map"),
        (CampTab::Report, _) => Text::new("Report"),
        (CampTab::Training, _) => Text::new("Training"),
        (CampTab::Hiring, _) => Text::new("Hire"),
        (CampTab::Flag, 0) => Text::new("Perks and gear"),
        (CampTab::Flag, items) => Text(format!("Perks and gear ({})", counted(items, "spare item"))),
    });
    let look = bound(move |world| Look::chosen_if(camp(world).tab == tab));
    let node = Node { padding: UiRect::axes(px(13), px(5)), ..default() };
    (frame(node, Look::Plain, turn), look, children![(Caption, caption("", 16.0, INK), words)])
}

/// What can be done with the whole warband.
fn fill_actions(In(place): In<Entity>, mut sources: CampSources, mut commands: Commands) {
    let Some(view) = sources.view() else { return };
    let campaign = view.setting.campaign;
    commands.entity(place).with_children(|place| {
        let rest = format!("{:.0}% of the wounded return. {}", campaign.rest * 100.0, map::price_of_a_day(view));
        place.spawn(view.action("Rest for a day", CampChange::Rest, &rest));
        let look = Look::Plain.only_if(view.camp.can_undo());
        let tip = Tooltip::new("Undo", "Takes back your last change, as far back as the last battle.");
        place.spawn((small_button("Undo", look, press(state::undo)), tip));
    });
}

fn fill_tab(
    In(middle): In<Entity>,
    (mut sources, mut portraits): (CampSources, Portraits),
    session: Res<ReplaySession>,
    mut pictures: Local<map::MapPictures>,
    mut commands: Commands,
) {
    if sources.data.is_changed() {
        *pictures = default();
    }
    let Some(view) = sources.view() else { return };
    commands.entity(middle).with_children(|middle| match (view.camp.tab, view.warband.companies.get(view.camp.flag)) {
        (CampTab::Map, _) => map::tab(middle, view, &session, &mut pictures, &mut portraits),
        (CampTab::Hiring, _) | (CampTab::Training | CampTab::Flag, None) => hiring::tab(middle, view, &mut portraits),
        (CampTab::Report, _) => report::tab(middle, view),
        (CampTab::Training, Some(company)) => {
            flags::heading(middle, view, company, &mut portraits);
            training::tab(middle, view, company);
        }
        (CampTab::Flag, Some(company)) => {
            flags::heading(middle, view, company, &mut portraits);
            middle.spawn(Node { column_gap: px(20), ..default() }).with_children(|halves| {
                let half = |width: f32| Node { width: px(width), flex_shrink: 0.0, ..column(6.0) };
                halves.spawn(half(390.0)).with_children(|left| perks::list(left, view, company));
                halves.spawn(half(520.0)).with_children(|right| gear::tab(right, view, company));
            });
        }
    });
}

fn no_warband(found: &LoadedWarband, no_campaign: Option<String>, root: EntityCommands) {
    let (cause, advice) = match found {
        LoadedWarband::Damaged { cause, previous: Some(_) } if no_campaign.is_none() => {
            (cause.clone(), "The save before it is sound, and lacks only your last change. A damaged file is kept.")
        }
        LoadedWarband::Damaged { cause, .. } if no_campaign.is_none() => {
            (cause.clone(), "There is no earlier save. The file is kept.")
        }
        LoadedWarband::Barred(cause) => (cause.clone(), "It has been left as it is."),
        _ => (no_campaign.clone().unwrap_or_default(), "The warband has been left as it is."),
    };
    paper(root, "The warband cannot be opened", 760.0, |page| {
        page.spawn(text(cause, 15.0, BAD));
        page.spawn(text(advice, 16.0, INK));
        foot(page, |foot| {
            let (LoadedWarband::Damaged { previous, .. }, None) = (found, no_campaign) else { return };
            foot.spawn(match previous.clone() {
                Some(previous) => button(
                    "Use the save before it",
                    Look::Primary,
                    press(move |world| state::go_back_to(world, previous.clone())),
                ),
                None => button("New warband", Look::Primary, press(state::start_afresh)),
            });
        });
    });
}
