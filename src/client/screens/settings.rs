//! The settings page. Every change is saved at once.

use bevy::{input_focus::InputFocus, prelude::*, text::EditableText};

use super::{
    navigation::Rebinding,
    page::{foot, paper, spawn_dimmed},
};
use crate::client::{
    render::Adapter,
    settings::{
        Bindings, CAMERA_SPEEDS, Control, INTERFACE_SCALES, LABEL_WORDS, Quality, Scrolling, Settings, UserFile,
        check_label,
    },
    state::{ErrorNotice, FrameStep, Screen},
    widgets::{
        ACCENT, BAD, FAINT, Look, OnPress, bound_text, button, caption, column, cycled, rewrite, small_button, spread,
        stepped_setting, text, text_box,
    },
};

const LONGEST_LABEL: usize = 60;

#[derive(Component)]
struct KeyButton(Control);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Settings), spawn_screen).add_systems(OnExit(Screen::Settings), stop_rebinding);
    let has_focus = |focus: Res<InputFocus>| focus.get().is_some();
    let follow = (stop_rebinding.run_if(has_focus), show_keys).chain();
    app.add_systems(Update, follow.in_set(FrameStep::Draw).run_if(in_state(Screen::Settings)));
    app.add_systems(PostUpdate, save.run_if(resource_changed::<Settings>));
}

fn save(settings: Res<Settings>, mut notice: ResMut<ErrorNotice>, mut saved: Local<Option<Settings>>) {
    if saved.replace(settings.clone()).is_some_and(|saved| saved != *settings)
        && let Err(fault) = settings.save()
    {
        notice.0 = Some(fault);
    }
}

fn set_quality(world: &mut World, quality: Option<Quality>) {
    world.resource_mut::<Settings>().quality = quality;
    world.insert_resource(quality.unwrap_or(world.resource::<Adapter>().suits));
}

fn spawn_screen(mut commands: Commands) {
    paper(spawn_dimmed(&mut commands, Screen::Settings), "Settings", 1010.0, |page| {
        page.spawn(Node { column_gap: px(14), ..default() }).with_children(|columns| {
            columns
                .spawn(Node { width: px(340), flex_shrink: 0.0, margin: px(8).right(), ..column(8.0) })
                .with_children(general)
                .with_children(label);
            for part in Control::ALL.chunks(Control::ALL.len().div_ceil(3)) {
                let keys = Children::spawn(SpawnIter(part.iter().copied().map(key_setting)));
                columns.spawn((Node { width: px(200), ..column(3.0) }, keys));
            }
        });
        foot(page, |foot| {
            let reset = OnPress::new(|world| {
                *world.resource_mut::<Settings>() = Settings::default();
                set_quality(world, None);
            });
            foot.spawn(caption("Click a key to change it. Changes are saved as you make them.", 14.0, FAINT));
            foot.spawn(button("Reset all", Look::Plain, reset));
        });
    });
}

fn key_setting(control: Control) -> impl Bundle {
    let press = OnPress::new(move |world| {
        // With no focus, Enter and Space press nothing and can be bound.
        let button = world.resource::<InputFocus>().get();
        world.resource_mut::<InputFocus>().clear();
        world.insert_resource(Rebinding(control, button));
    });
    let key = (KeyButton(control), Name::new(format!("{} key", control.name())), small_button("", Look::Plain, press));
    (
        spread(4.0),
        children![caption(control.name(), 13.0, FAINT), (Node { width: px(80), ..column(0.0) }, children![key])],
    )
}

fn stop_rebinding(mut commands: Commands) {
    commands.remove_resource::<Rebinding>();
}

fn show_keys(
    bindings: Bindings,
    rebinding: Option<Res<Rebinding>>,
    mut buttons: Query<(&KeyButton, &mut Look, &Children)>,
    mut texts: Query<&mut Text>,
) {
    for (&KeyButton(control), mut look, children) in &mut buttons {
        let is_waiting = rebinding.as_ref().is_some_and(|rebinding| rebinding.0 == control);
        look.set_if_neq(Look::chosen_if(is_waiting));
        if let Ok(mut words) = texts.get_mut(children[0]) {
            rewrite(&mut words, &if is_waiting { "Press a key".into() } else { bindings.key_name(control) });
        }
    }
}

fn percentage(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

fn general(left: &mut ChildSpawnerCommands) {
    left.spawn(stepped_setting(
        "Volume",
        |world| percentage(world.resource::<Settings>().volume),
        |world, by| {
            let volume = &mut world.resource_mut::<Settings>().volume;
            *volume = ((*volume * 10.0).round() + by as f32).clamp(0.0, 10.0) / 10.0;
        },
    ));
    left.spawn(stepped_setting(
        "Quality",
        |world| match world.resource::<Settings>().quality {
            Some(quality) => format!("{quality:?}"),
            None => format!("Automatic ({:?})", world.resource::<Adapter>().suits),
        },
        |world, by| {
            let choices = [None, Some(Quality::Low), Some(Quality::High)];
            set_quality(world, cycled(&choices, world.resource::<Settings>().quality, by));
        },
    ));
    left.spawn(stepped_setting(
        "Interface scale",
        |world| percentage(world.resource::<Settings>().interface_scale),
        |world, by| {
            let scale = &mut world.resource_mut::<Settings>().interface_scale;
            let stepped = ((*scale * 8.0).round() + by as f32) / 8.0;
            *scale = stepped.clamp(*INTERFACE_SCALES.start(), *INTERFACE_SCALES.end());
        },
    ));
    left.spawn(switch("Full screen", |settings| &mut settings.full_screen));
    left.spawn(switch("Floating text", |settings| &mut settings.floating_text));
    left.spawn(switch("Pan at the edge", |settings| &mut settings.edge_scroll));
    left.spawn(stepped_setting(
        "Camera speed",
        |world| percentage(world.resource::<Settings>().camera_speed),
        |world, by| {
            let speed = &mut world.resource_mut::<Settings>().camera_speed;
            *speed = (((*speed * 4.0).round() + by as f32) / 4.0).clamp(*CAMERA_SPEEDS.start(), *CAMERA_SPEEDS.end());
        },
    ));
    left.spawn(stepped_setting(
        "Scrolling",
        |world| format!("{:?}", world.resource::<Settings>().scrolling),
        |world, by| {
            let scrolling = &mut world.resource_mut::<Settings>().scrolling;
            *scrolling = cycled(&[Scrolling::Automatic, Scrolling::Zooms, Scrolling::Pans], *scrolling, by);
        },
    ));
}

fn switch(name: &'static str, field: fn(&mut Settings) -> &mut bool) -> impl Bundle {
    stepped_setting(
        name,
        move |world| if *field(&mut world.resource::<Settings>().clone()) { "On" } else { "Off" }.into(),
        move |world, _| *field(&mut world.resource_mut::<Settings>()) ^= true,
    )
}

fn label(left: &mut ChildSpawnerCommands) {
    left.spawn((
        text("Over a Flag that is selected or pointed at", 15.0, ACCENT),
        Node { margin: px(14).top(), ..default() },
    ));
    let keep_if_valid = |world: &mut World, typed: &str| {
        if check_label(typed).is_ok() {
            world.resource_mut::<Settings>().label = typed.into();
        }
    };
    let saved = |world: &World| world.resource::<Settings>().label.clone();
    let text_box = left.spawn(text_box(("Label box", percent(100), LONGEST_LABEL), saved, keep_if_valid)).id();
    left.spawn(bound_text(14.0, move |world| {
        match world.get::<EditableText>(text_box).map(|typed| check_label(&typed.value().to_string())) {
            Some(Err(fault)) => (format!("Not saved: {fault}"), BAD),
            _ => (format!("A label can show {{{}}}", LABEL_WORDS.join("}, {")), FAINT),
        }
    }));
}
