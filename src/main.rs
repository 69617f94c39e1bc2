fn main() -> std::process::ExitCode {
    flagfall::main()
}
