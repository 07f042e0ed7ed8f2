"""ONNX Runtime, set up one way for every model."""

from pathlib import Path

from onnxruntime import InferenceSession, SessionOptions, disable_telemetry_events

from timeloom_core.errors import ModelError


def open_session(file: Path, threads: int) -> InferenceSession:
    # For a program that imported ONNX Runtime before this package could tell it not to report.
    disable_telemetry_events()
    options = SessionOptions()
    options.intra_op_num_threads = threads
    # Idle threads would spin on cores that other requests need.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Both would keep memory for the largest input, or for every shape, ever seen.
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    try:
        return InferenceSession(file, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise ModelError(f"{file} is missing or corrupt. Restore it or train again.") from error
