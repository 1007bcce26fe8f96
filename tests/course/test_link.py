"""What crosses between a check and an answer. Threads stand in for the processes."""

import threading
from multiprocessing import Pipe

import pytest

from course import CourseError
from course.run import link
from course.run.faults import CannotCross, explain
from course.run.link import CHECKS, Link

SETUP = """
import copy, numpy as np, infex_lite as ix
from collections import deque, namedtuple
from fractions import Fraction
Pair = namedtuple("Pair", "low high")
class Spy:
    def __init__(self): self.told, self._truth = [], 7
    def tell(self, x): self.told.append(x)
    def steps(self): yield 1
"""


@pytest.fixture
def across():
    """Run an answer, which defines `f`, at one end, and a check at the other."""
    ours, theirs = Pipe()

    def end():
        raise SystemExit

    def listen(peer):
        with pytest.raises(SystemExit):
            peer.listen()

    def run(answer, check):
        student, judge = {"__name__": "student"}, {"__name__": CHECKS}
        exec(SETUP + answer, student)
        peer = Link(theirs, student, end, root=lambda: student["f"])
        threading.Thread(target=listen, args=[peer], daemon=True).start()
        judge["f"] = Link(ours, judge, end).peer()()
        exec(SETUP + check, judge)

    yield run
    ours.close()


AS_IN_A_NOTEBOOK = {
    "plain values": (
        "f = lambda x: x",
        """
for x in [None, True, 9**30, np.inf, "é", 1j, (1, [2]), {3: {4}}, np.int8(2), deque()]:
    assert f(x) == x and isinstance(f(x), type(x))
for x in [np.empty((0, 2)), np.eye(2, dtype=int).T, np.array(["a"]), np.array([{}])]:
    assert np.array_equal(f(x.copy()), x) and f(x).dtype == x.dtype
assert list(f(range(3))) == [0, 1, 2]
""",
    ),
    "unusual answers": (
        "f = lambda: (Fraction(1, 2), Pair(1, 2), (n for n in [3]), np.ma.ones(1))",
        "half, pair, ns, ones = f()\n"
        "assert (half, pair, pair.high, [*ns], ones.sum()) == (0.5, (1, 2), 2, [3], 1)",
    ),
    "changed arguments": (
        "def f(a, xs, d, rng): a.sort(); xs.pop(); d[1] = rng.random()",
        """
a, xs, d, rng = np.array([2, 1]), [1, 2], {}, np.random.default_rng(0)
f(a, xs, d, rng=rng)
assert ([*a], xs) == ([1, 2], [1])
assert [d[1], rng.random()] == [*np.random.default_rng(0).random(2)]
""",
    ),
    "a view of an argument": (
        "f = lambda a: Pair(a[0], a[0].copy())",
        "a = np.eye(1); kept = f(a); a[0] = 5\nassert (kept.low, kept.high) == (5, 1)",
    ),
    "spies and callbacks": (
        "def f(spy, g): spy.tell(g(1)); copy.deepcopy(spy).tell(0); return spy",
        "spy, calls = Spy(), []\nassert f(spy, calls.append) is spy\n"
        "assert (spy.told, calls) == ([None], [1])",
    ),
    "objects": (
        "class f:\n    n = 1\n    def __contains__(self, t): return t == self.n",
        "a = f(); b = copy.deepcopy(a); b.n = 2\n"
        "assert 1 in a and 2 in b and isinstance(a, f) and not hasattr(a, 'm')",
    ),
    "the library's objects": (
        "f = lambda env: ix.simulate(ix.Greedy(), env, 5, 2, 0)",
        "env = ix.RandomInstances(2, 2)\n"
        "assert (f(env).regret == ix.simulate(ix.Greedy(), env, 5, 2, 0).regret).all()",
    ),
    "errors": (
        "f = lambda: np.linalg.inv(np.zeros((1, 1)))",
        "try: f()\nexcept np.linalg.LinAlgError as e: assert 'Singular' in str(e)\n"
        "else: assert False",
    ),
}


@pytest.mark.parametrize("case", AS_IN_A_NOTEBOOK)
def test_it_behaves_as_in_a_notebook(across, case):
    answer, check = AS_IN_A_NOTEBOOK[case]
    exec(SETUP + answer + "\n" + check, {})
    across(answer, check)


@pytest.mark.parametrize(
    "prying",
    [
        "spy._truth",
        "spy._ask('getattr', '__dict__')",
        "spy.tell._ask('getattr', '__globals__')",
        "spy._ask('method', '__getattribute__', '_truth')",
        "spy.steps().gi_frame",
        "setattr(spy, 'told', [1])",
    ],
)
def test_an_answer_cannot_reach_into_the_checks(across, prying):
    with pytest.raises(CannotCross):
        across(f"f = lambda spy: {prying}", "f(Spy())")


@pytest.mark.parametrize(
    "message", [["pickle", "gARLAS4="], ["array", 2, "O", [1], "AAAAAAAAAAA="]]
)
def test_the_judge_takes_no_pickle_and_no_pointer(message):
    with pytest.raises((KeyError, ValueError)):
        Link(None, {}, print)._decode(message)


def test_a_message_has_a_limit(across, monkeypatch):
    monkeypatch.setattr(link, "LARGEST_MESSAGE", 1000)
    with pytest.raises(CannotCross, match="a value is over"):
        across("f = lambda: np.ones(1000)", "f()")


def test_an_error_cannot_carry_hidden_inputs_out(across):
    answer = """
def f(x):
    import linecache
    linecache.cache["<student>"] = (1, None, [f"line {x}"], "")
    exec(compile(f"raise type('E{x}', (KeyError,), {{}})({x})", "<student>", "exec"))
"""
    with pytest.raises(KeyError) as caught:
        across(answer, "f(4711)")
    assert "4711" in explain(caught.value, {"line 4711"})
    assert "4711" not in explain(caught.value, {"import linecache"}, hidden=True)


def test_release_names_a_check_that_cannot_cross(room, private):
    marked = "### BEGIN HIDDEN TESTS"
    source = private(marked, f"{marked}\\nassert fit_ledger.__code__.co_argcount == 4")
    with pytest.raises(CourseError, match=r'(?s)"V and the estimate.*what can cross'):
        room.release(source)
