//! The binary, as a user runs it.

mod commands;
mod files;
mod streams;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

struct Ran {
    code: i32,
    lines: Vec<Value>,
    stdout: String,
    stderr: String,
}

/// On Linux the program gets 512 MiB of memory, unless it is to load a driver.
fn command(arguments: &[&str]) -> Command {
    let binary = env!("CARGO_BIN_EXE_tokdraw");
    let is_capped = cfg!(target_os = "linux") && arguments.contains(&"cpu");
    let mut command = Command::new(if is_capped { "sh" } else { binary });
    if is_capped {
        command
            .args(["-c", r#"ulimit -v 524288 && exec "$0" "$@""#, binary])
            .env("RAYON_NUM_THREADS", "2")
            // Or glibc reserves 128 MiB of addresses for each thread.
            .env("MALLOC_ARENA_MAX", "1");
    }
    command
        .args(arguments)
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn finished(Output { status, stdout, stderr }: Output) -> Ran {
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let lines = stdout.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    Ran { code: status.code().expect("no signal ends it"), lines, stdout, stderr }
}

fn tokdraw(arguments: &[&str]) -> Ran {
    finished(command(arguments).output().unwrap())
}

fn words(text: &str) -> Vec<&str> {
    text.split(' ').collect()
}

fn piped(arguments: &[&str], input: &[u8]) -> Ran {
    let mut child = command(arguments).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // The program may stop reading early.
        scope.spawn(move || stdin.write_all(input));
        finished(child.wait_with_output().unwrap())
    })
}

fn requests(input: &[u8]) -> Ran {
    piped(&words("sample --requests - --backend cpu --json"), input)
}
