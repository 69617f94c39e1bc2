//! Two mods that each have a file of one id, so that only the later one's is used.

use crate::files::{Diagnostic, File, FileKind, Layers, normalise, parent_named_by};

/// What a file does to the one of its id that lies beneath it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Overlap {
    /// There is none.
    Adds,
    Patches,
    Replaces,
    /// It replaces what another mod had made.
    Collides,
}

impl Overlap {
    pub fn of(kind: impl FileKind, id: &str, stack: &[File], layer: usize) -> Self {
        let (later, Some(earlier)) = (&stack[layer], stack[..layer].last()) else { return Self::Adds };
        // Nothing is lost with a copy of the shipped file, such as `export` writes.
        let is_mods_own = earlier.path.is_some() && (stack[0].path.is_some() || stack[0].bytes != earlier.bytes);
        if patches(kind, id, later) {
            Self::Patches
        } else if is_mods_own && earlier.bytes != later.bytes {
            Self::Collides
        } else {
            Self::Replaces
        }
    }
}

impl<K: FileKind> Layers<K> {
    pub fn conflicts(&self) -> Vec<Diagnostic> {
        let mut conflicts = Vec::new();
        for ((kind, id), stack) in &self.stacks {
            for layer in (1..stack.len()).filter(|layer| stack[layer - 1].path.is_some()) {
                if Overlap::of(*kind, id, stack, layer) == Overlap::Collides {
                    conflicts.push(conflict(*kind, id, &stack[layer - 1], &stack[layer]));
                }
            }
        }
        conflicts
    }
}

fn patches(kind: impl FileKind, id: &str, file: &File) -> bool {
    !kind.inheritance_fields().is_empty() && parent_named_by(file).is_some_and(|parent| normalise(&parent) == id)
}

fn conflict(kind: impl FileKind, id: &str, earlier: &File, later: &File) -> Diagnostic {
    let cause = format!("two mods have the {} `{id}`, and this one replaces {}", kind.noun(), earlier.name);
    let help = if kind.inheritance_fields().is_empty() {
        "the last `--data` wins; to keep both, rename one".to_owned()
    } else {
        format!("the last `--data` wins; to keep both, rename one, or patch the other with `extends: \"{id}\"`")
    };
    Diagnostic::warning(&later.start(), cause).also(&earlier.start(), "this is not used").help(help)
}
