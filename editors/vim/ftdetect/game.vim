autocmd BufRead,BufNewFile *.game setfiletype game
