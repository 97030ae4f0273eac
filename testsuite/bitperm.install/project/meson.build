project('reverse', 'c')
executable('main', 'main.c', 'reverse.c', dependencies: dependency('bitperm'))
