autocmd BufNewFile,BufRead *.river setlocal filetype=river
