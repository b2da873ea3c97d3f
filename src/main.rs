//! The `mancala` command.

fn main() -> std::process::ExitCode {
    relay_mancala::run_command(std::env::args_os()).into()
}
