//! Reads glTF accessors of any component type, dense or sparse.

use gltf::{
    Accessor,
    accessor::{DataType, sparse::IndexType},
    buffer::View,
};

use super::document::GltfFile;

/// Accessors can share bytes or have none, so a file's size does not bound what it unpacks to.
const MAX_NUMBERS_IN_A_FILE: usize = 64 << 20;

impl GltfFile<'_> {
    /// Normalized integers are scaled to -1..=1, and others keep their values.
    pub fn read<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f32; N]>, String> {
        let total = self.numbers_read.get().saturating_add(accessor.count().saturating_mul(N));
        self.numbers_read.set(total);
        if total > MAX_NUMBERS_IN_A_FILE {
            return Err(format!("its meshes and clips have more than {MAX_NUMBERS_IN_A_FILE} numbers"));
        }
        let shape = accessor.dimensions();
        if shape.multiplicity() != N {
            return Err(format!("accessor {} is {shape:?}, which does not suit its use", accessor.index()));
        }
        let mut values =
            self.raw_values(accessor).ok_or(format!("accessor {} reaches past its data", accessor.index()))?;
        if accessor.normalized() {
            let max = max_of(accessor.data_type());
            values.as_flattened_mut().iter_mut().for_each(|value| *value = (*value / max).max(-1.0));
        }
        Ok(values)
    }

    /// As RGBA from 0 to 1. Some exporters forget to mark integer colours as normalized.
    pub fn read_colours(&self, accessor: &Accessor) -> Result<Vec<[f32; 4]>, String> {
        let max = if accessor.normalized() { 1.0 } else { max_of(accessor.data_type()) };
        let colours = match accessor.dimensions().multiplicity() {
            3 => self.read(accessor)?.into_iter().map(|[red, green, blue]| [red, green, blue, max]).collect(),
            _ => self.read(accessor)?,
        };
        Ok(colours.into_iter().map(|colour: [f32; 4]| colour.map(|channel| channel / max)).collect())
    }

    fn raw_values<const N: usize>(&self, accessor: &Accessor) -> Option<Vec<[f32; N]>> {
        let kind = accessor.data_type();
        let mut values = match accessor.view() {
            Some(view) => self.elements(&view, accessor.offset(), accessor.count(), kind)?,
            None => vec![[0.0; N]; accessor.count()],
        };
        if let Some(sparse) = accessor.sparse() {
            let index_kind = match sparse.indices().index_type() {
                IndexType::U8 => DataType::U8,
                IndexType::U16 => DataType::U16,
                IndexType::U32 => DataType::U32,
            };
            let count = sparse.count().min(values.len());
            let indices = self.elements(&sparse.indices().view(), sparse.indices().offset(), count, index_kind)?;
            let changes = self.elements(&sparse.values().view(), sparse.values().offset(), count, kind)?;
            for ([index], value) in indices.into_iter().zip(changes) {
                *values.get_mut(index as usize)? = value;
            }
        }
        Some(values)
    }

    fn elements<const N: usize>(
        &self,
        view: &View,
        offset: usize,
        count: usize,
        kind: DataType,
    ) -> Option<Vec<[f32; N]>> {
        let bytes = self.viewed(view)?.get(offset..)?;
        let size = N * kind.size();
        let stride = view.stride().unwrap_or(size);
        if stride < size {
            return None;
        }
        let element = |index: usize| {
            let bytes = bytes.get(index.checked_mul(stride)?..)?.get(..size)?;
            Some(std::array::from_fn(|component| number(&bytes[component * kind.size()..], kind)))
        };
        (0..count).map(element).collect()
    }
}

fn number(bytes: &[u8], kind: DataType) -> f32 {
    match kind {
        DataType::I8 => (bytes[0] as i8).into(),
        DataType::U8 => bytes[0].into(),
        DataType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
        DataType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
        DataType::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]) as f32,
        DataType::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
    }
}

/// The stored value that stands for 1 when it is normalized.
fn max_of(kind: DataType) -> f32 {
    match kind {
        DataType::I8 => i8::MAX.into(),
        DataType::U8 => u8::MAX.into(),
        DataType::I16 => i16::MAX.into(),
        DataType::U16 => u16::MAX.into(),
        DataType::U32 | DataType::F32 => 1.0,
    }
}
