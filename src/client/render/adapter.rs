//! The graphics adapter, and how much to ask of it.

use bevy::{prelude::*, tasks::block_on};

use crate::client::{error::ClientError, settings::Quality};

#[derive(Resource)]
pub(in crate::client) struct Adapter {
    pub name: String,
    pub suits: Quality,
}

impl Adapter {
    /// Asks before Bevy does, because Bevy panics when there is none.
    pub fn find() -> Result<Self, ClientError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let options =
            wgpu::RequestAdapterOptions { power_preference: wgpu::PowerPreference::HighPerformance, ..default() };
        let info = block_on(instance.request_adapter(&options)).map_err(|_| ClientError::NoAdapter)?.get_info();
        let suits = if info.device_type == wgpu::DeviceType::Cpu { Quality::Low } else { Quality::High };
        Ok(Self { name: info.name, suits })
    }
}
