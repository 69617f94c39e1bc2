//! The map of the march, and under it whatever comes next: a battle left unfinished, an encounter, or the chosen field.

use bevy::prelude::*;

use super::{Camp, CampView, Previews, WIDTH, encounter, left_battles, next_battle, press, state};
use crate::{
    campaign::{CampChange, MapSite, Offer},
    client::{
        describe::DOT,
        render::{MapFrame, MarchMapPainter, Portraits},
        replay::{self, OpenMode, ReplaySession},
        widgets::{
            ACCENT, BAD, FAINT, INK, Look, PAPER, TROUGH, Tooltip, button, caption, minutes_and_seconds, placed,
            spread, text,
        },
    },
    defs::Occasion,
    files::counted,
    record::ListedRecording,
    setup::FieldPlan,
};

const SIZE: Vec2 = Vec2::new(WIDTH, 322.0);
const PANEL_HEIGHT: f32 = 178.0;
/// Of a strip that offers an unfinished battle. It lies over the top of the map.
const STRIP_HEIGHT: f32 = 50.0;
const MAP_INK: Color = Color::srgb(0.2, 0.13, 0.07);

/// Those that are slow to paint.
#[derive(Default)]
pub(super) struct MapPictures {
    land: MarchMapPainter,
    pub fields: Vec<(FieldPlan, Handle<Image>)>,
}

pub(super) fn price_of_a_day(view: CampView) -> String {
    let delay = view.setting.campaign.delay;
    let host = view.warband.lead(view.setting).map(|lead| match lead {
        0 | 1 => "The host will be upon you.".into(),
        _ => format!("The host gains a day, and will be {} behind.", counted(lead as usize - 1, "day")),
    });
    let growth = (delay > 0.0).then(|| format!("The enemy is {:.0}% stronger from then on.", delay * 100.0));
    host.into_iter().chain(growth).collect::<Vec<_>>().join(" ")
}

pub(super) fn tab(
    parent: &mut ChildSpawnerCommands,
    view: CampView,
    session: &ReplaySession,
    pictures: &mut MapPictures,
    portraits: &mut Portraits,
) {
    let CampView { warband, setting, .. } = view;
    let (map, frame) = (warband.map(setting), MapFrame::new(SIZE, warband, setting));
    let picture = portraits.hang(pictures.land.paint(&map, frame, (warband, view.colour()), setting));
    let (offers, chosen) = (warband.offers(setting), view.camp.next_battle(warband, setting));
    let left = left_battles::unfinished(warband, session);
    let node =
        Node { width: px(SIZE.x), height: px(SIZE.y), flex_shrink: 0.0, overflow: Overflow::clip(), ..default() };
    parent.spawn((ImageNode::new(picture), node)).with_children(|marks| {
        left.iter().for_each(|left| offer_to_resume(marks, left));
        let stage = warband.stage_in(setting);
        for site in map.sites().filter(|site| frame.shows(site) && site.stage + 1 >= stage) {
            let is_here = warband.site(&map).is_some_and(|here| std::ptr::eq(here, site));
            let offer = offers.iter().find(|offer| site.stage == stage && offer.lane == site.lane);
            if site.stage >= stage {
                mark_field(marks, view, frame.pixel(site.at), (site, offer), offer == Some(&chosen));
            }
            if is_here || site.stage >= stage {
                mark_stop(marks, view, frame, site, is_here);
            }
        }
        warband.lead(setting).into_iter().for_each(|lead| mark_host(marks, lead));
        if stage == 0 && left.is_none() {
            introduce(marks, view);
        }
    });
    let node = Node {
        height: px(PANEL_HEIGHT),
        column_gap: px(14),
        padding: px(8).all(),
        border_radius: BorderRadius::all(px(5)),
        overflow: Overflow::clip(),
        ..default()
    };
    parent.spawn((node, BackgroundColor(TROUGH.darker(0.02)))).with_children(|panel| {
        if warband.must_answer(setting) {
            encounter::fill_panel(panel, view);
        } else {
            next_battle::fill_panel(panel, view, (chosen, left.is_none()), pictures, portraits);
        }
    });
}

/// Over the far end of the map, which cannot be seen yet.
fn introduce(marks: &mut ChildSpawnerCommands, view: CampView) {
    let campaign = view.setting.campaign;
    let host = campaign.host.as_ref().map(|_| {
        "\n\nAn enemy host follows you. Rest and detours each cost a day. If it catches up, you fight it for no reward."
    });
    let words = format!(
        "Win {} to end the march. A defeat sends you back to the start, with your Flags, gear and gold.{}\n\nClick a field to see its foe, then March.",
        counted(campaign.stages.len(), "battle"),
        host.unwrap_or_default()
    );
    let node = Node {
        position_type: PositionType::Absolute,
        right: px(140),
        top: px(70),
        width: px(290),
        padding: px(9).all(),
        border_radius: BorderRadius::all(px(5)),
        ..default()
    };
    marks.spawn((node, BackgroundColor(MAP_INK), children![text(words, 13.0, INK)]));
}

fn label(at: Vec2, words: String, size: f32) -> impl Bundle {
    let (node, turn) = placed(at, Vec2::new(140.0, 16.0), Vec2::X);
    let paper = Node { padding: px(3).horizontal(), border_radius: BorderRadius::all(px(3)), ..default() };
    let words = (paper, BackgroundColor(MAP_INK.with_alpha(0.82)), children![caption(words, size, INK)]);
    (Node { justify_content: JustifyContent::Center, align_items: AlignItems::Center, ..node }, turn, children![words])
}

fn ring(at: Vec2, across: f32, colour: Color) -> impl Bundle {
    let (node, turn) = placed(at, Vec2::splat(across), Vec2::X);
    (Node { border: px(3).all(), border_radius: BorderRadius::MAX, ..node }, turn, BorderColor::all(colour))
}

/// With an offer, it can be marched to now.
fn mark_field(
    marks: &mut ChildSpawnerCommands,
    view: CampView,
    at: Vec2,
    (site, offer): (&MapSite, Option<&Offer>),
    is_chosen: bool,
) {
    let kind = offer.map_or(site.kind_name(), Offer::kind_name);
    let across = if site.stronghold.is_some() { 62.0 } else { 37.0 };
    let way = site.way.map_or("The last battle", |way| &view.setting.campaign.ways[way].name);
    let title = format!("{}{DOT}{kind}", site.name);
    let mut mark = marks.spawn(ring(at, across, if is_chosen { MAP_INK } else { Color::NONE }));
    match offer.map(|offer| (offer.lane, offer)) {
        Some((lane, offer)) => {
            let body = format!("{way}, against {}. Click to see more.", offer.foe_in_a_sentence());
            let choose = press(move |world| world.resource_mut::<Camp>().lane = Some(lane));
            mark.insert((Name::new(format!("Field {}", lane + 1)), choose, Tooltip::new(title, body)))
        }
        None => mark.insert(Tooltip::new(title, format!("{way}. It is battle {} of the march.", site.stage + 1))),
    };
    let words = if site.stronghold.is_some() { site.name.clone() } else { kind.into() };
    marks.spawn(label(at + Vec2::Y * (across / 2.0 + 6.0), words, if offer.is_some() { 13.0 } else { 11.0 }));
}

fn mark_stop(marks: &mut ChildSpawnerCommands, view: CampView, frame: MapFrame, site: &MapSite, is_here: bool) {
    let Some(stop) = &site.stop else { return };
    let at = frame.pixel(stop.at);
    let has = match stop.kind {
        Occasion::Shrine => "A shrine may heal the wounded, raise the fallen or lift a curse.",
        Occasion::Fort => "A fort may drill your Flags, arm them or send levies.",
        _ => "A town may have gear to sell, men to hire or levies to send.",
    };
    let title = format!("{}{DOT}{:?}", stop.name, stop.kind);
    if !is_here || view.warband.has_stopped {
        let when = if is_here { "You have been there.".into() } else { format!("It is a day from {}.", site.name) };
        marks.spawn((ring(at, 30.0, Color::NONE), Tooltip::new(title, format!("{has} {when}"))));
        return;
    }
    let cost = view.refusal(&CampChange::Detour).map_or_else(|| price_of_a_day(view), |refusal| refusal + ".");
    let go = press(|world| state::make(world, &CampChange::Detour));
    let tip = Tooltip::new(title, format!("{has}\nClick to turn aside there. {cost}"));
    marks.spawn((Name::new("Detour"), ring(at, 34.0, ACCENT), go, Previews(CampChange::Detour), tip));
    marks.spawn(label(at - Vec2::Y * 24.0, "Visit: 1 day".into(), 13.0));
}

fn mark_host(marks: &mut ChildSpawnerCommands, lead: u32) {
    let (words, colour) = match lead {
        0 => ("The host is upon you".into(), BAD),
        _ => (format!("The host is {} behind", counted(lead as usize, "day")), if lead == 1 { BAD } else { INK }),
    };
    let about = "It keeps pace while you march, and gains a day with each rest and each detour. If it catches you, you \
                 must fight a rearguard for no reward. To win any rearguard throws it back.";
    let node = Node {
        position_type: PositionType::Absolute,
        right: px(4),
        top: px(4),
        padding: px(6).horizontal(),
        border_radius: BorderRadius::all(px(4)),
        ..default()
    };
    marks.spawn((
        node,
        BackgroundColor(PAPER),
        Tooltip::new("The host", about),
        children![caption(words, 14.0, colour)],
    ));
}

fn offer_to_resume(marks: &mut ChildSpawnerCommands, left: &ListedRecording) {
    let Ok(summary) = &left.summary else { return };
    let path = left.path.clone();
    let resume = press(move |world| replay::open(world, path.clone(), OpenMode::Resume));
    let node = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: px(STRIP_HEIGHT),
        padding: px(10).horizontal(),
        ..spread(14.0)
    };
    let parts = children![
        button(&format!("Resume at {}", minutes_and_seconds(summary.seconds)), Look::Primary, resume),
        caption(format!("Unfinished: {}", summary.title), 18.0, ACCENT),
        (
            text(
                "It goes on with the Flags as they marched. What you change in camp counts from the next.",
                13.0,
                FAINT
            ),
            Node { width: px(300), ..default() }
        ),
    ];
    marks.spawn((node, BackgroundColor(PAPER.with_alpha(0.94)), ZIndex(1), parts));
}
