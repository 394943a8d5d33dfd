"""Prints where this interpreter and its libraries are, as `name=value` lines."""

import sys

# A file in the user's working folder must not stand in for a standard module.
sys.path[:] = [entry for entry in sys.path if entry]


def main() -> None:
    import os
    import site

    title = "PyPy" if sys.implementation.name == "pypy" else "Python"
    print("implementation=" + title)
    print("version=" + ".".join(map(str, sys.version_info[:3])))
    print("executable=" + sys.executable)
    prefixes = {sys.prefix, sys.exec_prefix, sys.base_prefix, sys.base_exec_prefix}
    readable = [os.path.realpath(sys.executable), os.path.dirname(sys.executable)]
    for prefix in sorted(prefixes):
        for name in (
            "lib",
            "lib64",
            "lib-python",
            "lib_pypy",
            "site-packages",
            "pyvenv.cfg",
        ):
            readable.append(os.path.join(prefix, name))
    if title == "PyPy":
        # Its shared library lies beside the real program.
        readable.append(os.path.dirname(readable[0]))
    if site.ENABLE_USER_SITE:
        print("user_base=" + site.getuserbase())
        print("user_site=" + site.getusersitepackages())
        readable.append(site.getusersitepackages())
    for path in filter(os.path.exists, readable):
        print("readable=" + path)


main()
