import { OPTIONAL_KEYS } from "./watch.js";

/**
 * Loads one Python file of checks and answers calls to them. Its arguments are the file and the
 * project's root. `script-process.ts` has the protocol, and `answer.ts` the rules for a result.
 */
export const PYTHON_HOST: string = String.raw`
import sys

# A json.py of the user's must not stand in for what this host imports.
sys.path = [folder for folder in sys.path if folder]
import faulthandler, importlib.util, os, signal, traceback
from json import dumps, loads

FIELDS = ${JSON.stringify(OPTIONAL_KEYS)}
NOT_TEXT = "read nothing of its argument: it gets one dict, not text; the answer is under 'output'"
loop = None


class Strict(dict):
    """A key that it never has would give nothing, which lacks every forbidden word."""

    name = "a tool call"

    def __missing__(self, key):
        raise KeyError(f"{self.name} has no {key!r}; its keys are {', '.join(self.keys())}")

    def __contains__(self, key):
        return super().__contains__(key) or self.__missing__(key)

    def get(self, key, default=None):
        return self[key]


class Case(Strict):
    """Notes what is done with it, since a function may take it for the answer."""

    name = "the function gets one dict, which"
    used = read = False


def noting(flag, method):
    def noted(self, *args):
        setattr(self, flag, True)
        return method(self, *args)

    return noted


for flag, names in ("used", "__iter__ __len__ __eq__ __ne__"), ("read", "__getitem__ __repr__ items values pop"):
    for name in names.split():
        setattr(Case, name, noting(flag, getattr(dict, name)))


def load(path, root):
    folder, name = os.path.split(os.path.splitext(path)[0])
    top = folder
    # Inside a package, relative imports need the module's whole name.
    while os.path.exists(os.path.join(top, "__init__.py")) and top != os.path.dirname(top):
        top, package = os.path.split(top)
        name = package + "." + name
    sys.path[:0] = dict.fromkeys([folder, top, root])
    sys.argv = [path]
    spec = importlib.util.spec_from_file_location(name, path)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    with open(path, "rb") as source:
        exec(compile(source.read(), path, "exec"), vars(module))
    return module


def local_paths():
    installed = (os.path.join(os.path.dirname(os.__file__), ""),)
    # An attribute of a lazy module would load it.
    spaces = [object.__getattribute__(one, "__dict__") for one in list(sys.modules.values()) if isinstance(one, type(sys))]
    paths = [space.get("__file__") for space in spaces]
    return [os.path.realpath(path) for path in paths if isinstance(path, str) and path.endswith(".py") and not path.startswith(installed)]


def wait_for(awaitable):
    global loop
    import asyncio

    # One loop serves every call, so that a script may keep a client open.
    loop = loop or asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    return loop.run_until_complete(awaitable)


def is_boolean(value):
    kind = type(value)
    return kind is bool or (kind.__module__ == "numpy" and kind.__name__ in ("bool", "bool_"))


def traceback_of(error):
    return "".join(traceback.format_exception(type(error), error, error.__traceback__.tb_next))


def argument_of(request):
    argument = {**dict.fromkeys(FIELDS), **request["argument"]}
    for one in request.get("longIntegers", []):
        inner = argument
        for key in one["path"]:
            holder, at = inner, int(key) if isinstance(inner, list) else key
            inner = holder[at]
        holder[at] = int(one["digits"])
    if argument["toolCalls"]:
        argument["toolCalls"] = [Strict({"result": None, "malformed": None, **one}) for one in argument["toolCalls"]]
    return Case(argument)


def call(function, argument):
    try:
        result = function(argument)
        if hasattr(result, "__await__"):
            result = wait_for(result)
        passed, reason = (result.get("pass"), result.get("reason")) if isinstance(result, dict) else (result, None)
        if is_boolean(passed) and (reason is None or reason is False or isinstance(reason, str)):
            if argument.used and not argument.read:
                return {"status": "failed", "problem": NOT_TEXT}
            return {"status": "answered", "pass": bool(passed), "reason": reason or None}
        return {"status": "wrong-value", "shown": repr(result)}
    except AssertionError as error:
        # It may be a library's, and under "not" a failure would be a pass.
        problem = "failed an assert, which is no answer (return False to fail a case)"
        return {"status": "failed", "problem": problem, "traceback": traceback_of(error)}
    except BaseException as error:
        return {"status": "failed", "problem": "raised an error", "traceback": traceback_of(error)}


def serve(path, root):
    os.set_inheritable(3, False)
    requests, replies = open(3, "rb"), open(os.dup(3), "wb")

    def send(**message):
        replies.write(dumps(message).encode() + b"\n")
        replies.flush()

    # Both say where the script was, even inside C code.
    faulthandler.enable(all_threads=False)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(faulthandler, "register"):
        faulthandler.register(signal.SIGINT, all_threads=False, chain=True)

    try:
        module = load(path, root)
    except BaseException as error:
        sys.exit(traceback_of(error))
    functions = {name: one for name, one in vars(module).items() if callable(one)}
    send(id=0, status="loaded", functions=list(functions), paths=local_paths())
    for line in requests:
        request = loads(line)
        send(id=request["id"], **call(functions[request["name"]], argument_of(request)))


serve(*sys.argv[1:])
`;
