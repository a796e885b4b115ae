//! The `yose` command.

fn main() -> std::process::ExitCode {
    yose::run()
}
