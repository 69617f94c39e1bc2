//! Two mods that each have a file of one id, so that only the later one's is used.

use super::{
    DataFiles, Fault,
    files::File,
    inherit::{inheritance_fields, parent_named_by},
    kind::Kind,
    table::normalise,
};

impl DataFiles {
    pub(super) fn conflicts(&self) -> Vec<Fault> {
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

fn patches(kind: Kind, id: &str, file: &File) -> bool {
    !inheritance_fields(kind).is_empty() && parent_named_by(file).is_some_and(|parent| normalise(&parent) == id)
}

fn conflict(kind: Kind, id: &str, earlier: &File, later: &File) -> Fault {
    let cause = format!("two mods have the {} `{id}`, and this one replaces {}", kind.names().2, earlier.name);
    let help = if inheritance_fields(kind).is_empty() {
        "the last `--data` wins; to keep both, rename one".to_owned()
    } else {
        format!("the last `--data` wins; to keep both, rename one, or patch the other with `extends: \"{id}\"`")
    };
    Fault::warning(&later.start(), cause).also(&earlier.start(), "this is not used").help(help)
}
