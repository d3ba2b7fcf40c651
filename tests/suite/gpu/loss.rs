//! A device that is destroyed, and one whose driver reports it lost.

use tokdraw::*;
use tokdraw_testkit::block_on;

use super::support::*;
use tokdraw_testkit::context::Context;

#[test]
fn a_device_destroyed_with_work_in_flight_fails_later_reads() {
    let context = block_on(Context::open()).unwrap();
    context.device.on_uncaptured_error(std::sync::Arc::new(drop));
    let buffer = context.upload(&real_logits(1));
    let mut gpu = context.sampler(config()).unwrap();
    let sequence = gpu.add(chat(1), &[]).unwrap();
    let mut step =
        || context.submit(|encoder| gpu.encode(encoder, Logits::f32(&buffer), &[sequence]));
    let in_flight = step().unwrap();
    context.device.destroy();
    assert!(matches!(in_flight.read_blocking(), Ok(_) | Err(Error::DeviceLost)));
    assert_eq!(step().unwrap().read_blocking(), Err(Error::DeviceLost));
    let saved = context.submit(|encoder| gpu.snapshot_all(encoder, &[sequence])).unwrap();
    assert_eq!(saved.read_blocking(), Err(Error::DeviceLost));
}

/// The driver is chosen when the process starts, so the test runs itself again under it.
#[test]
#[cfg(target_os = "linux")]
fn a_loss_that_the_driver_reports_is_an_error_and_no_panic() {
    let Some(switch) = std::env::var_os("LOSS_SWITCH") else {
        return run_under_the_losing_driver();
    };
    let context = block_on(Context::open()).unwrap();
    let buffer = context.upload(&real_logits(1));
    let mut gpu = context.sampler(config().max_in_flight(2)).unwrap();
    let sequence = gpu.add(Params::greedy(), &[]).unwrap();
    let mut step =
        || context.submit(|encoder| gpu.encode(encoder, Logits::f32(&buffer), &[sequence]));
    let arrived = step().unwrap();
    assert!(arrived.read_blocking().is_ok());
    context.wait();
    let (mut gpu_encoder, mut pending) = (context.encoder(), Vec::new());
    for _ in 0..2 {
        pending.push(gpu.encode(&mut gpu_encoder, Logits::f32(&buffer), &[sequence]).unwrap());
    }
    // A submission collects the work before it, so these two share one.
    context.queue.submit([gpu_encoder.finish()]);
    std::fs::write(switch, "").unwrap();
    assert_eq!(pending[0].read_blocking(), Err(Error::DeviceLost));
    assert_eq!(pending[1].try_read(), Err(Error::DeviceLost));
    assert_eq!(gpu.flush(&mut context.encoder()), Err(Error::DeviceLost));
    assert!(arrived.read_blocking().is_ok());
    // wgpu's own clean-up may panic on such a device.
    std::mem::forget((gpu, pending, arrived, buffer, context));
}

#[cfg(target_os = "linux")]
fn run_under_the_losing_driver() {
    use std::process::Command;

    let folder = tempfile::tempdir().unwrap();
    let [library, manifest, switch] =
        ["losing.so", "losing.json", "lost"].map(|name| folder.path().join(name));
    let source = crate::project_file("tests/suite/gpu/losing_driver.c");
    let mut compiler = Command::new("cc");
    compiler
        .args(["-shared", "-fPIC", "-Wall", "-Werror", "-o"])
        .args([&library, &source])
        .arg("-ldl");
    assert!(compiler.status().expect("this test needs a C compiler").success());
    let driver = serde_json::json!({"file_format_version": "1.0.0", "ICD": {"library_path": library, "api_version": "1.3.0"}});
    std::fs::write(&manifest, driver.to_string()).unwrap();
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", std::thread::current().name().unwrap()])
        .envs([
            ("VK_ICD_FILENAMES", &manifest),
            ("VK_DRIVER_FILES", &manifest),
            ("LOSS_SWITCH", &switch),
        ])
        .envs([("WRAPPED_DRIVER", "libvulkan_lvp.so"), ("WGPU_BACKEND", "vulkan")])
        .env_remove("WGPU_ADAPTER_NAME")
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && switch.exists(), "this test needs lavapipe\n{log}");
}
