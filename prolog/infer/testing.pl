:- encoding(utf8).
:- module(infer_testing, [test_tool//5]).
:- use_module(given).
:- use_module(sources).

/** <module> What the commands of stdlib/testing.bt take and give

They have no bodies, so they would otherwise count as a host's, of which nothing is known.
*/

%!  test_tool(+Name, +At, +Arguments, +In, -Source)// is semidet.
%   Arguments has the source of each.
test_tool(Name, At, [Type, _, _, _], _, values([number])) -->
    { memberchk(Name, ['Put', 'PutFoundation']) },
    [use(At, word(template_end, Type))].
test_tool('PlayBot', _, [_], _, values([null])) --> [plays_another_bot].
test_tool('SetPhase', At, [_, Phase], _, values([null])) --> [use(At, word(phase, Phase))].
test_tool('SetResources', At, [_, Stock], _, values([null])) --> [use(At, word(resource, items(Stock)))].
test_tool('Inspect', _, [_], _, Source) --> of_kind(entity, Source).
test_tool('Entities', At, [_, Class], _, Source) --> [use(At, word(class, Class))], of_kind(list(entity), Source).
test_tool('BeliefsOf', At, [_, values([text(Name, _)])], In, Source) -->
    [reads(Name), asks(cell(beliefs(Name)))],
    new_list(At, In, cell(beliefs(Name)), Source).
