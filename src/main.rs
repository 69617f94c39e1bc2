fn main() -> std::process::ExitCode {
    // Where there is no desktop, Mesa's device-selection layer prints errors while looking for one.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has started yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    flagfall::main()
}
