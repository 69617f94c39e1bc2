//! A model as its RON describes it: a file, with what it holds and what it rides.

use std::rc::Rc;

use bevy::{math::Affine3A, prelude::*};

use super::{
    Vertex,
    file_cache::ModelFileCache,
    model_file::{MeshPart, ModelFile},
    motions::{ClipAssignment, Motion},
};
use crate::{
    defs::{Fitting, Model, Named},
    files::Diagnostic,
};

/// More can only come of a model that holds or rides itself.
const MAX_PIECES: usize = 24;
/// A rider keeps the nodes that have these in their names as his `ride` clip has them.
const SEATED: [&str; 10] = ["root", "hip", "pelvis", "leg", "thigh", "knee", "shin", "calf", "foot", "toe"];

pub(super) struct ModelAssembly<'a> {
    pub model: &'a Model,
    pub source: Rc<ModelFile>,
    pub assignment: ClipAssignment,
    attachments: Vec<AttachedModel<'a>>,
    mount: Option<Box<AttachedModel<'a>>>,
    /// The nodes that `ride` poses.
    seated: Vec<usize>,
}

struct AttachedModel<'a> {
    figure: ModelAssembly<'a>,
    joint: usize,
    /// From the joint to what is put on it.
    grip: Affine3A,
}

impl<'a> ModelAssembly<'a> {
    /// `None` when its file cannot be drawn. What else is wrong is left out. All of it goes to the store's faults.
    pub fn new(model: &'a Model, files: &mut ModelFileCache<'a>) -> Option<Self> {
        Self::assemble(model, files, &mut 0)
    }

    fn assemble(model: &'a Model, files: &mut ModelFileCache<'a>, pieces: &mut usize) -> Option<Self> {
        *pieces += 1;
        if *pieces > MAX_PIECES {
            let cause = format!("this model has more than {MAX_PIECES} attachments and mounts, or is part of itself");
            files.faults.push(model.file.fault(cause));
            return None;
        }
        let source = files.source(&model.file)?;
        let assignment = ClipAssignment::new(model, &source.clips, &mut files.faults);
        let is_seated = |name: &String| SEATED.iter().any(|word| name.to_lowercase().contains(word));
        let seated = source.skeleton.names.iter().enumerate().filter(|(_, name)| is_seated(name));
        let seated = seated.map(|(node, _)| node).collect();
        let mut figure = Self { model, source, assignment, attachments: Vec::new(), mount: None, seated };
        figure.check_names(&mut files.faults);

        let has_joint = |worn: &&Fitting| figure.source.skeleton.names.iter().any(|node| worn.joint.is(node));
        for fitting in model.attachments.iter().chain(model.worn.iter().filter(has_joint)).collect::<Vec<_>>() {
            let held = Self::assemble(files.catalog.model(&fitting.model), files, pieces);
            if let (Some(held), Some((joint, at))) = (held, figure.joint(&fitting.joint, &mut files.faults)) {
                // An armature may be scaled a hundredfold, which is no concern of what it holds.
                let stretch = at.matrix3.x_axis.length().max(1e-9) / model.scale;
                let grip = Affine3A::from_scale(Vec3::splat(1.0 / stretch)) * placing(fitting, 1.0 / model.scale);
                figure.attachments.push(AttachedModel { figure: held, joint, grip });
            }
        }
        if let Some(fitting) = &model.mount
            && let Some(steed) = Self::assemble(files.catalog.model(&fitting.model), files, pieces)
            && let Some((joint, at)) = steed.joint(&fitting.joint, &mut files.faults)
        {
            let grip = at.inverse() * Affine3A::from_translation(at.translation.into()) * placing(fitting, 1.0);
            figure.mount = Some(Box::new(AttachedModel { figure: steed, joint, grip }));
        }
        Some(figure)
    }

    fn check_names(&self, faults: &mut Vec<Diagnostic>) {
        let nodes = || self.source.skeleton.names.iter().map(String::as_str);
        let drawn = || self.source.parts.iter().map(|part| &*self.source.skeleton.names[part.node]);
        let materials = || self.source.parts.iter().map(|part| &*part.material);
        let named_nodes = self.model.hide.iter().chain(self.model.shield.iter().flatten());
        for name in named_nodes.filter(|name| !nodes().any(|node| name.is(node))) {
            faults.push(name.not_in(&self.model.file, "node", drawn()));
        }
        let team = self.model.team.iter().flatten();
        for name in team.filter(|name| !nodes().chain(materials()).any(|known| name.is(known))) {
            faults.push(name.not_in(&self.model.file, "material or node", materials().chain(drawn())));
        }
    }

    /// The node, and where it is while the figure stands idle.
    fn joint(&self, name: &Named, faults: &mut Vec<Diagnostic>) -> Option<(usize, Affine3A)> {
        let names = &self.source.skeleton.names;
        let Some(node) = names.iter().position(|node| name.is(node)) else {
            faults.push(name.not_in(&self.model.file, "joint", names.iter().map(String::as_str)));
            return None;
        };
        Some((node, self.nodes(Motion::IDLE, 0.0, Affine3A::IDENTITY)[node]))
    }

    /// Itself and all that is joined to it, in the order of [`Self::pose`].
    pub fn pieces(&self) -> Vec<&Self> {
        let joined = self.mount.as_deref().into_iter().chain(&self.attachments);
        std::iter::once(self).chain(joined.flat_map(|joined| joined.figure.pieces())).collect()
    }

    /// The piece whose feet are on the ground.
    pub fn walker(&self) -> &Self {
        self.mount.as_ref().map_or(self, |mount| mount.figure.walker())
    }

    /// The parts that are not hidden, each with whether it takes the army's colour.
    pub fn parts(&self) -> impl Iterator<Item = (&MeshPart, bool)> {
        let under = |names: &[Named]| self.source.skeleton.under(|node| names.iter().any(|name| name.is(node)));
        let hidden = under(&self.model.hide);
        let in_colours = under(self.model.team.as_deref().unwrap_or_default());
        self.source.parts.iter().filter(move |part| !hidden[part.node]).map(move |part| match &self.model.team {
            Some(names) => (part, in_colours[part.node] || names.iter().any(|name| name.is(&part.material))),
            None => (part, part.material.to_lowercase().starts_with("team")),
        })
    }

    /// For each piece, which of its nodes go when he throws his shield away.
    pub fn shield_nodes(&self) -> Vec<Vec<bool>> {
        let own = self.source.skeleton.under(|node| match &self.model.shield {
            Some(names) => names.iter().any(|name| name.is(node)),
            None => node.to_lowercase().contains("shield"),
        });
        let whole = |figure: &Self, goes: bool| -> Vec<_> {
            figure.pieces().iter().map(|piece| vec![goes; piece.source.skeleton.names.len()]).collect()
        };
        let mount = self.mount.iter().flat_map(|mount| whole(&mount.figure, false));
        let held = self.attachments.iter().flat_map(|held| whole(&held.figure, own[held.joint]));
        std::iter::once(own.clone()).chain(mount).chain(held).collect()
    }

    /// An item has taken the place of what is drawn on its joint.
    pub fn is_replaced(&self, vertex: &Vertex) -> bool {
        let node = || &self.source.skeleton.names[self.source.bindings[usize::from(vertex.joints[0])].node];
        self.model.emptied.iter().any(|joint| joint.is(node()))
    }

    /// The clip that this piece plays.
    pub fn clip(&self, motion: Motion) -> Option<usize> {
        let is_carried = motion == Motion::IDLE || Motion::GAITS.contains(&motion);
        match self.mount {
            Some(_) if is_carried && self.model.clips[motion.0].is_none() => self.assignment.clip(Motion::RIDE),
            _ => self.assignment.clip(motion),
        }
    }

    fn nodes(&self, motion: Motion, phase: f32, root: Affine3A) -> Vec<Affine3A> {
        let skeleton = &self.source.skeleton;
        let posed = |clip: Option<usize>, phase| skeleton.pose(clip.map(|clip| &self.source.clips[clip]), phase);
        let mut local = posed(self.clip(motion), phase);
        if self.mount.is_some() && motion != Motion::DIE {
            let seat = posed(self.assignment.clip(Motion::RIDE), 0.0);
            self.seated.iter().for_each(|node| local[*node] = seat[*node]);
        }
        let root =
            root * Affine3A::from_quat(turn(self.model.rotation)) * Affine3A::from_scale(Vec3::splat(self.model.scale));
        skeleton.locate(&local).into_iter().map(|node| root * node).collect()
    }

    /// Where every node of each piece is.
    pub fn pose(&self, motion: Motion, phase: f32, mut root: Affine3A) -> Vec<Vec<Affine3A>> {
        let mut pieces = vec![Vec::new()];
        if let Some(mount) = &self.mount {
            pieces.extend(mount.figure.pose(motion, phase, root));
            let mut seat = pieces[1][mount.joint] * mount.grip;
            if motion == Motion::DIE {
                // He comes off, and lies beside it.
                let (_, turn, at) = seat.to_scale_rotation_translation();
                let fallen = (phase * 1.6).min(1.0);
                let beside = root.transform_point3(Vec3::new(1.1, 0.0, 0.3));
                seat = Affine3A::from_rotation_translation(turn.slerp(Quat::IDENTITY, fallen), at.lerp(beside, fallen));
            }
            root = seat;
        }
        pieces[0] = self.nodes(motion, phase, root);
        for held in &self.attachments {
            pieces.extend(held.figure.pose(motion, phase, pieces[0][held.joint] * held.grip));
        }
        pieces
    }
}

/// `unit` is the length of a metre.
fn placing(fitting: &Fitting, unit: f32) -> Affine3A {
    Affine3A::from_rotation_translation(turn(fitting.rotation), fitting.offset * unit)
}

fn turn(degrees: Vec3) -> Quat {
    let [x, y, z] = degrees.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::XYZEx, x, y, z)
}
