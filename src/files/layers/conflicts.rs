//! Two mods that each have a file of one id, so that only the later one's is used.

use crate::files::{Diagnostic, File, FileKind, Layers, normalise, parent_named_by};

impl<K: FileKind> Layers<K> {
    pub fn conflicts(&self) -> Vec<Diagnostic> {
        let mut conflicts = Vec::new();
        for ((kind, id), stack) in &self.stacks {
            let shipped = stack.first().filter(|file| file.path.is_none());
            for (earlier, later) in stack.iter().zip(&stack[1..]) {
                // Nothing is lost with a copy of the shipped file, such as `export` writes.
                let is_mods_own = earlier.path.is_some() && shipped.is_none_or(|file| file.bytes != earlier.bytes);
                if is_mods_own && earlier.bytes != later.bytes && !patches(*kind, id, later) {
                    conflicts.push(conflict(*kind, id, earlier, later));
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
