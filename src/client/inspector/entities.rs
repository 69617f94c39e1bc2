//! Every entity as a tree, and the components of one. They are only shown, since a change must be a Command.

use bevy::{ecs::resource::IsResource, platform::collections::HashSet, prelude::*};
use bevy_inspector_egui::{
    egui::{CollapsingHeader, ScrollArea, TextWrapMode, Ui},
    reflect_inspector::ui_for_value_readonly,
};

use super::table::heading;
use crate::{
    battle::{Flag, FlagEntities},
    crowd::SubUnit,
};

#[derive(Resource, Default)]
pub(super) struct EntityTree {
    open: HashSet<TreeBranch>,
    chosen: Option<Entity>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum TreeBranch {
    Flags,
    Interface,
    Resources,
    Others,
    Of(Entity),
}

impl TreeBranch {
    /// A Flag's SubUnits count as its children, the fallen too.
    fn children(self, world: &mut World) -> Vec<Entity> {
        type Loose = (Without<ChildOf>, Without<Flag>, Without<SubUnit>, Without<Node>, Without<IsResource>);
        match self {
            Self::Flags => world.resource::<FlagEntities>().0.clone(),
            Self::Interface => world.query_filtered::<Entity, (With<Node>, Without<ChildOf>)>().iter(world).collect(),
            Self::Resources => world.query_filtered::<Entity, With<IsResource>>().iter(world).collect(),
            Self::Others => world.query_filtered::<Entity, Loose>().iter(world).collect(),
            Self::Of(entity) if let Some(&Flag { id, .. }) = world.get(entity) => {
                let mut soldiers = world.query::<(Entity, &SubUnit)>();
                soldiers.iter(world).filter(|(_, soldier)| soldier.flag == id).map(|(entity, _)| entity).collect()
            }
            Self::Of(entity) => world.get::<Children>(entity).map(|children| children.to_vec()).unwrap_or_default(),
        }
    }

    fn title(self, world: &World) -> String {
        let entity = match self {
            Self::Flags => return "Flags and their SubUnits".into(),
            Self::Interface => return "Interface".into(),
            Self::Resources => return "Resources".into(),
            Self::Others => return "Others".into(),
            Self::Of(entity) => entity,
        };
        let names = || world.inspect_entity(entity).into_iter().flatten().map(|component| component.name());
        let telling =
            names().find(|name| name.starts_with("flagfall")).or(names().find(|name| !name.contains("IsResource")));
        let name = world.get::<Name>(entity).map(Name::to_string).or(telling.map(|name| name.shortname().to_string()));
        format!("{} ({entity})", name.unwrap_or_default())
    }

    fn can_open(self, world: &World) -> bool {
        !matches!(self, Self::Of(entity) if world.get::<Flag>(entity).is_none() && world.get::<Children>(entity).is_none())
    }
}

impl EntityTree {
    fn unfold(&self, world: &mut World, branch: TreeBranch, depth: usize, rows: &mut Vec<(TreeBranch, usize)>) {
        rows.push((branch, depth));
        if self.open.contains(&branch) {
            branch
                .children(world)
                .into_iter()
                .for_each(|child| self.unfold(world, TreeBranch::Of(child), depth + 1, rows));
        }
    }

    fn show_row(&mut self, ui: &mut Ui, world: &World, (branch, depth): (TreeBranch, usize)) {
        let is_open = self.open.contains(&branch);
        let entity = if let TreeBranch::Of(entity) = branch { Some(entity) } else { None };
        let mark = if !branch.can_open(world) {
            "   "
        } else if is_open {
            "⏷"
        } else {
            "⏵"
        };
        ui.add_space(depth as f32 * 14.0);
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        if ui
            .selectable_label(entity.is_some() && entity == self.chosen, format!("{mark} {}", branch.title(world)))
            .clicked()
        {
            self.chosen = entity;
            if !self.open.remove(&branch) {
                self.open.insert(branch);
            }
        }
    }
}

pub(super) fn show(ui: &mut Ui, world: &mut World) {
    heading(ui, "Entities");
    world.resource_scope(|world, mut tree: Mut<EntityTree>| {
        let mut rows = Vec::new();
        for root in [TreeBranch::Flags, TreeBranch::Interface, TreeBranch::Resources, TreeBranch::Others] {
            tree.unfold(world, root, 0, &mut rows);
        }
        let list = ScrollArea::vertical()
            .id_salt("tree")
            .max_height(220.0)
            .min_scrolled_height(220.0)
            .auto_shrink([false, true]);
        list.show_rows(ui, ui.spacing().interact_size.y, rows.len(), |ui, shown| {
            rows[shown].iter().for_each(|row| drop(ui.horizontal(|ui| tree.show_row(ui, world, *row))));
        });
        tree.chosen.into_iter().for_each(|entity| show_components(ui, world, entity));
    });
}

pub(super) fn show_components(ui: &mut Ui, world: &World, entity: Entity) {
    let registry = world.resource::<AppTypeRegistry>().read();
    let mut opaque = Vec::new();
    for component in world.inspect_entity(entity).into_iter().flatten() {
        let name = component.name().shortname().to_string();
        match component.type_id().and_then(|id| world.get_reflect(entity, id).ok()) {
            Some(value) => drop(
                CollapsingHeader::new(name)
                    .id_salt(component.id())
                    .show(ui, |ui| ui_for_value_readonly(value, ui, &registry)),
            ),
            None => opaque.push(name),
        }
    }
    if !opaque.is_empty() {
        ui.label(format!("Also: {}", opaque.join(", ")));
    }
}
