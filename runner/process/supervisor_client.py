"""The harness's side of a supervisor. The process is started when it is first needed."""

import contextlib
import pickle
import subprocess
import sys

from mazefuzz.inputs.errors import InputError
from mazefuzz.runner.process.messages import Launch, Reply, Request, read_reply


class SupervisorClient:
    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        self._process: subprocess.Popen[bytes] | None = None

    def serve(self, request: Request) -> Reply:
        try:
            reply = self._exchange(request)
        except BaseException as error:
            # The replies are out of step now, and a program may be running.
            self.close()
            if isinstance(error, EOFError | BrokenPipeError):
                raise InputError("the process that runs the solver died") from None
            raise
        if reply.fatal_error:
            self.close()
            raise InputError(reply.fatal_error)
        return reply

    def _exchange(self, request: Request) -> Reply:
        message = pickle.dumps(request)
        if self._process is None:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "mazefuzz.runner.process.supervisor"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
            message = pickle.dumps(self._launch) + message
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(message)
        self._process.stdin.flush()
        return read_reply(self._process.stdout)

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            for pipe in filter(None, (process.stdin, process.stdout)):
                with contextlib.suppress(OSError):
                    pipe.close()
            process.wait()
