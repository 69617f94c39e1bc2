//! The camp: the warband's Flags at the left, what can be done with them in the middle, and the ways on at the right.

mod flags;
mod gear;
mod hiring;
mod left_battles;
mod report;
mod state;
mod training;
mod ways;

use std::sync::Arc;

use bevy::prelude::*;

use super::{MenuState, foot, sheet, typing::Typing};
use crate::{
    campaign::{CampChange, CampaignData, Company, LoadedWarband, Price, Warband},
    client::{
        render::Portraits,
        replay::ReplaySession,
        state::{Backdrop, GameData, Launch, Screen},
        widgets::{
            ACCENT, BAD, FAINT, GOOD, INK, Look, OnPress, Tooltip, button, caption, cell, column, pager, row,
            small_button, spread, text,
        },
    },
    defs::{Catalog, Unit},
    record::ListedRecording,
};
pub(crate) use state::CampOptions;
use state::Tab;
pub(in crate::client) use state::{Camp, pitch};

const DOT: &str = "  ·  ";

/// What every part of the page is built from.
#[derive(Clone, Copy)]
struct Scene<'a> {
    camp: &'a Camp,
    screen: &'a MenuState,
    warband: &'a Warband,
    setting: CampaignData<'a>,
    /// It has each Flag's own unit.
    mustered: &'a Catalog,
    /// Of the battles that it has left.
    recordings: &'a [ListedRecording],
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, state::settle.run_if(not(resource_exists::<Backdrop>)));
}

pub(super) fn enter() -> OnPress {
    OnPress::new(|world| {
        pitch(world);
        world.resource_mut::<MenuState>().open(Some(Screen::Camp));
        if !world.contains_resource::<Backdrop>() {
            world.insert_resource(Launch::Backdrop);
        }
    })
}

pub(super) fn rename(world: &mut World) {
    if let Some(Typing::FlagName(name)) = world.resource_mut::<MenuState>().typing.take() {
        state::make(world, &CampChange::Rename { flag: world.resource::<Camp>().flag, name });
    }
}

/// Any press ends whatever was being typed or asked.
fn press(deed: impl Fn(&mut World) + Send + Sync + 'static) -> OnPress {
    OnPress::new(move |world| {
        world.resource_mut::<MenuState>().typing = None;
        let mut camp = world.resource_mut::<Camp>();
        (camp.asking, camp.said) = default();
        deed(world);
    })
}

impl<'a> Scene<'a> {
    fn unit_of(self, flag: usize) -> Option<&'a Unit> {
        Warband::unit_of(self.mustered, flag).map(|id| &self.mustered.units[id])
    }

    fn refusal(self, change: &CampChange) -> Option<String> {
        self.warband.after(change, self.setting).err()
    }

    /// It shows its price, and says why when it cannot be pressed.
    fn deed(self, words: &str, change: CampChange, about: &str) -> impl Bundle + use<> {
        let words = match self.warband.price(&change, self.setting) {
            Price::Gold(gold) | Price::Proceeds(gold) if gold > 0 => format!("{words} for {gold} gold"),
            Price::Practice(points) => format!("{words} for {points}"),
            _ => words.into(),
        };
        let refusal = self.refusal(&change).map(|refusal| refusal + ".");
        let look = Look::Plain.only_if(refusal.is_none());
        let tip = Tooltip::new(&words, format!("{about}\n{}", refusal.unwrap_or_default()).trim());
        (small_button(&words, look, press(move |world| state::make(world, &change))), tip)
    }

    /// For what cannot be undone.
    fn twice<F: Fn(&mut World) + Send + Sync + 'static>(
        self,
        words: &'static str,
        about: &str,
        deed: F,
    ) -> impl Bundle + use<F> {
        let is_asking = self.camp.asking == Some(words);
        let step =
            press(move |world| if is_asking { deed(world) } else { world.resource_mut::<Camp>().asking = Some(words) });
        let shown = if is_asking { format!("{words}: are you sure?") } else { words.into() };
        (small_button(&shown, Look::chosen_if(is_asking), step), Tooltip::new(words, about))
    }

    /// The part of the tab's list that is shown, with a pager if there is more.
    fn leaf_of<'l, T>(self, list: &'l [T], on_a_page: usize, parent: &mut ChildSpawnerCommands) -> &'l [T] {
        let pages = list.len().div_ceil(on_a_page);
        let leaf = self.camp.leaves[1].min(pages.saturating_sub(1));
        pager(parent, (leaf, pages), |camp: &mut Camp| &mut camp.leaves[1]);
        list.chunks(on_a_page).nth(leaf).unwrap_or_default()
    }
}

pub(super) fn build(
    (data, screen, camp, session): (Res<GameData>, Res<MenuState>, Res<Camp>, Res<ReplaySession>),
    mut portraits: Portraits,
    mut mustered: Local<Option<(Vec<Company>, Arc<Catalog>)>>,
    mut maps: Local<ways::Maps>,
    mut commands: Commands,
) {
    let (warband, setting) = match (&camp.found, camp.setting(&data.catalog)) {
        (LoadedWarband::Warband(warband), Ok(setting)) => (warband, setting),
        (found, setting) => return no_warband(found, setting.err(), &mut commands),
    };
    if data.is_changed() {
        (*mustered, *maps) = default();
    }
    mustered.take_if(|(companies, _)| *companies != warband.companies);
    let muster = || Catalog::load(&warband.files(&data.catalog)).map_or_else(|_| data.catalog.clone(), Arc::new);
    let (_, mustered) = mustered.get_or_insert_with(|| (warband.companies.clone(), muster()));
    let recordings = &left_battles::recordings_of(warband, &session);
    let scene = Scene { camp: &camp, screen: &screen, warband, setting, mustered, recordings };
    sheet(&mut commands, &setting.campaign.name, 1240.0, |page| {
        let won = if warband.victories > 0 { format!(" ({} won)", warband.victories) } else { String::new() };
        let (stage, stages) = (warband.stage_in(setting) + 1, setting.campaign.stages.len());
        let progress = format!("March {}{won}{DOT}Battle {stage} of {stages}{DOT}", warband.marches.saturating_add(1));
        let corner = Node { position_type: PositionType::Absolute, right: px(16), top: px(16), ..row(0.0) };
        page.spawn((
            corner,
            children![caption(progress, 17.0, FAINT), caption(format!("{} gold", warband.gold), 20.0, ACCENT)],
        ));
        page.spawn(Node { column_gap: px(18), height: px(548), ..default() }).with_children(|columns| {
            let lane = |width: f32, gap| Node {
                width: px(width),
                flex_shrink: 0.0,
                overflow: Overflow::clip(),
                ..column(gap)
            };
            columns.spawn(lane(262.0, 3.0)).with_children(|left| flags::list(left, scene, &mut portraits));
            columns.spawn(lane(520.0, 7.0)).with_children(|middle| tabs(middle, scene, &mut portraits));
            columns.spawn(lane(394.0, 6.0)).with_children(|right| ways::list(right, scene, &mut maps, &mut portraits));
        });
        foot(page, |foot| {
            foot.spawn(match &camp.said {
                Some(Ok(done)) => caption(format!("{done}."), 15.0, GOOD),
                Some(Err(refusal)) => caption(format!("{}.", refusal.lines().next().unwrap_or_default()), 15.0, BAD),
                None => caption("Every change is saved as you make it.".to_owned(), 14.0, FAINT),
            });
            let give_up = |world: &mut World| state::make(world, &CampChange::GiveUp);
            let ends = children![
                scene.twice("Give up the march", "The warband keeps all that it has, and begins another. A battle that it has left no longer counts.", give_up),
                scene.twice(
                    "New warband",
                    "Start from nothing. The old save is kept beside the new.",
                    state::start_afresh
                ),
            ];
            foot.spawn((row(8.0), ends));
        });
    });
}

fn tabs(middle: &mut ChildSpawnerCommands, scene: Scene, portraits: &mut Portraits) {
    let baggage = match scene.warband.baggage.len() {
        0 => "Gear".to_owned(),
        items => format!("Gear ({items} in the baggage)"),
    };
    middle.spawn(row(6.0)).with_children(|tabs| {
        for (tab, words) in
            [(Tab::Report, "Report"), (Tab::Training, "Training"), (Tab::Gear, &baggage), (Tab::Hiring, "Hire")]
        {
            let turn = press(move |world| {
                let mut camp = world.resource_mut::<Camp>();
                (camp.tab, camp.leaves[1]) = (tab, 0);
            });
            tabs.spawn(button(words, Look::chosen_if(scene.camp.tab == tab), turn));
        }
    });
    match (scene.camp.tab, scene.warband.companies.get(scene.camp.flag)) {
        (Tab::Hiring, _) | (Tab::Training | Tab::Gear, None) => hiring::tab(middle, scene, portraits),
        (Tab::Report, _) => report::tab(middle, scene),
        (tab, Some(company)) => {
            flags::heading(middle, scene, company);
            if tab == Tab::Gear { gear::tab(middle, scene, company) } else { training::tab(middle, scene, company) }
        }
    }
}

fn no_warband(found: &LoadedWarband, no_campaign: Option<String>, commands: &mut Commands) {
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
    sheet(commands, "The warband cannot be opened", 760.0, |page| {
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
