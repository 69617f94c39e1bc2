//! Why the client cannot start or draw.

use crate::files::DataError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ClientError {
    #[error(transparent)]
    Data(#[from] DataError),
    #[error("there is no display to open a window on; `flagfall simulate` and `flagfall shot` need none")]
    NoDisplay,
    #[error("the display that DISPLAY or WAYLAND_DISPLAY names does not answer; `flagfall simulate` needs none")]
    DeadDisplay,
    #[error(
        "a library that the window needs is missing; on Debian and Ubuntu, install libxkbcommon-x11-0, libxcursor1, \
         libxi6 and libx11-xcb1, or use `flagfall simulate`"
    )]
    NoLibrary,
    #[error(
        "no usable graphics driver was found; install one for Vulkan (on Debian and Ubuntu, `mesa-vulkan-drivers` works with no GPU), or use `flagfall simulate`"
    )]
    NoAdapter,
    #[error("drawing failed; the lines above say why")]
    Drawing,
    #[error("cannot make a temporary folder: {0}")]
    Scratch(std::io::Error),
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("cannot encode the clip: {0}")]
    Clip(#[from] gif::EncodingError),
    #[error("cannot encode the sound: {0}")]
    Sound(#[from] hound::Error),
}
