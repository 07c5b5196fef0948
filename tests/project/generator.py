"""Random templates over the variables in rendering.VARIABLES. Most of them are valid."""

import re
from random import Random

# A capital letter between angle brackets stands for a production.
GRAMMAR = {
    "I": ["0", "1", "2", "3", "12", "n", "i", "j", "sizes.small", "teams[1].days", "(-<I>)",
          "<I> + <I>", "<I> - <I>", "<I> * <I>", "(<I> // <I>)", "(<I> % 5)", "((<I>) ** 2)",
          "(<S>) | length", "(<L>) | sum", "(<N>) | length", "(<F>) | int", "(<I>) | abs",
          "(<S>).find(<S>)", "(<S>).rfind(<S>)", "(<S>).count(<S>)", "(<I> if <B> else <I>)",
          "(<L>) | max", "(<L>)[<I>] | default(4)", "(<S>) | int", "(<I>) | round(-1)", "ns.v"],
    "F": ["ratio", "0.1", "1e-5", "1e16", "2.675", "(<I> / 8)", "<F> + <I>", "<F> * <F>", "(-<F>)",
          "(<F> / 3)", "(<F> // 0.7)", "(<F> % -1.5)", "(<F>) | round(<I>)", "(<I>) | float",
          "(<F>) | round(1, 'ceil')"],
    "S": ["env", "''", "'a'", "' a b '", "'É-ü_x'", "\"it's\"", "'1,2'", "'x\\ny'", "s", "t",
          "(<V> ~ <V>)", "<S> + <S>", "(<S>) * 2", "(<S>) | upper", "(<S>) | title",
          "(<S>) | capitalize", "(<S>) | trim", "(<S>).strip(<S>)", "(<S>) | replace(<S>, <S>)",
          "(<S>)[<I>:]", "(<S>)[:<I>:-1]", "(<N>) | join(<S>)", "(<V>) | string", "(<S>).title()",
          "(<V>) | tojson | string ~ ''", "(<S>) | center(<I>)", "(<S>) | indent(2, <B>, <B>)",
          "(<S>).zfill(<I>)", "('%5s|%-4d|%.2f' % (<V>, <I>, <F>))", "(<S> or <S>)", "m(<V>)",
          "'{:>6}|{:+,}|{:9.3g}'.format(<S>, <I>, <F>)", "m(b=<V>, a=<V>)", "(<S>) | reverse"],
    "B": ["flag", "false", "<I> < <I>", "<I> <= <F> < <I>", "<S> > <S>", "<V> == <V>", "not <V>",
          "<B> and <B>", "<B> or <B>", "<S> in <S>", "<I> not in <L>", "(<I>) is odd and true",
          "(u is defined)", "((<V>) is string)", "<L> < <L>", "(<S>).startswith(<S>)"],
    "L": ["numbers", "[]", "range(3) | list", "[<I>, <I>]", "<L> + <L>", "(<L>)[<I>:<I>]",
          "(<L>)[::-2]", "(<L>) | sort(<B>)", "(<L>) | unique | list", "sizes.values() | list",
          "(<L>) | select('gt', <I>) | list", "(<N>) | map('length') | list"],
    "N": ["names", "[<S>, <S>]", "(<S>).split()", "(<S>).split('a')", "(<S>).rsplit(' ', 1)",
          "(<N>) | sort", "(<N>) | unique | list", "(<N>) | map('lower') | list",
          "(<N>) | select | list", "(<S>) | list", "(<S>).splitlines()"],
    "V": ["nothing", "<I>", "<F>", "<S>", "(<B>)", "<L>", "<N>", "(<V>, <V>)",
          "{<S>: <V>, 'k': <V>}", "(<L>) | batch(2) | list", "(<N>) | slice(2) | list"],
    "W": ["", "", "-"],
    "P": ["index", "revindex0", "first", "last", "length", "previtem | d", "nextitem | d"],
    "T": [" x\n", "<T> <T>", "<T>\n<T>", "<T><T><T>", " {{<W> <V> <W>}} ", "{{ <S> }}{{ <I> }}",
          "{{ <F> }}", "{{ <S> if <B> }}", " {#<W> c <W>#} ", "{{ u | default('?') }}",
          "{%<W> set i = <I> <W>%}", "{% set s = <S> %}", "{% set u = <V> %}",
          "{% set ns.v = <I> %}", "{% set t %}<T>{% endset %}",
          "{%<W> if <B> <W>%}<T>{% elif <V> %}<T>{%<W> else %}<T>{% endif <W>%}",
          "{% for j in <L> <W>%}<T>{{ loop.<P> }}{%<W> else %}<T>{% endfor %}",
          "{% for s in <N> if <B> %}{{ loop.<P> }}<T>{% endfor %}",
          "{% with i = <I>, t = <S> %}<T>{% endwith %}", "{% filter upper %}<T>{% endfilter %}",
          "{% call(j) twice() %}<T>{% endcall %}"],
}

PRELUDE = (
    "{% set i, j, s, t, ns = 1, 2, 'p', 'Q', namespace(v=0) %}{{ u is defined }}"
    "{% macro m(a, b=i) %}({{ a }} {{ b }} {{ s }}){% set i = 5 %}{% endmacro %}"
    "{% macro twice() %}{{ caller(1) }}{{ caller(i) }}{% endmacro %}"
)


def expand(symbol: str, depth: int, random: Random) -> str:
    choices = GRAMMAR[symbol]
    if depth <= 0 and symbol not in "WP":
        choices = [choice for choice in choices if not re.search("<[A-Z]>", choice)]
    return re.sub("<([A-Z])>", lambda m: expand(m[1], depth - 1, random), random.choice(choices))


def random_template(random: Random) -> str:
    parts = [expand("T", random.randint(2, 5), random) for _ in range(3)]
    return PRELUDE + "".join(parts) + "{{ i }} {{ s }} {{ t }} {{ ns.v }} {{ u is defined }}"
