from tests.support.speaking import translate as translate
