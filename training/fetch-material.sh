#!/usr/bin/env bash
# Gathers the openly licensed fonts and word lists that OCR training draws on, from Debian's archive and npm.
# Nothing is installed: the packages are unpacked under FOLDER. Needs `opencc` on PATH.
set -euo pipefail
folder=$(realpath -m "${1:?usage: fetch-material.sh FOLDER}")
mkdir -p "$folder"/{packages,fonts,held-out-fonts,words}
cd "$folder/packages"

debian_fonts=(
  3270 agave anonymous-pro b612 cantarell clear-sans comic-neue courier-prime crosextra-caladea crosextra-carlito
  dejavu-core dejavu-extra dotgothic16 fantasque-sans freefont-ttf go hack hermit inconsolata jetbrains-mono lato
  liberation2 mononoki ocr-a ocr-b open-sans opendin osifont paratype pc play roboto-unhinted roboto-slab
  routed-gothic terminus texgyre tiresias unifont glasstty bebas-neue ipafont-gothic ipafont-mincho vlgothic
  arphic-gbsn00lp arphic-gkai00mp arphic-uming arphic-bsmi00lp babelstone-han cwtex-fs cwtex-heib droid-fallback
  lxgw-wenkai wqy-zenhei baekmuk nanum lexi-gulim unfonts-core naver-d2coding
)
google_fonts=(
  vt323 share-tech-mono ibm-plex-mono source-code-pro roboto-mono ubuntu-mono ubuntu-condensed oswald doto
  barlow-condensed archivo-narrow montserrat poppins source-sans-3 space-mono cutive-mono special-elite iceland
  saira-condensed playfair-display merriweather patrick-hand caveat nova-mono pixelify-sans
  noto-sans-sc noto-serif-sc noto-sans-kr noto-serif-kr zcool-xiaowei do-hyeon nanum-gothic-coding sunflower
)
# Only the regular and the bold of these: for shapes, one more design is worth more than one more weight.
google_designs=(
  abel abril-fatface alfa-slab-one aldrich amaranth anton arvo audiowide azeret-mono bangers bitter black-ops-one
  bodoni-moda bree-serif bungee cabin chakra-petch changa-one chivo-mono cinzel comfortaa concert-one cormorant courgette
  crimson-text cutive dancing-script dm-mono dm-serif-display dosis eb-garamond electrolize encode-sans-condensed exo-2
  fira-mono fira-sans-extra-condensed fjalla-one fragment-mono fredoka geo graduate handjet inter jersey-15
  jersey-25 josefin-sans jost jura kanit kaushan-script kode-mono lekton lexend libre-baskerville
  libre-franklin lilita-one limelight lobster lora luckiest-guy marcellus martian-mono michroma
  news-cycle nunito old-standard-tt oleo-script orbitron overpass-mono oxanium oxygen-mono pacifico passion-one
  pathway-gothic-one patua-one permanent-marker philosopher poiret-one pragati-narrow press-start-2p quantico quicksand
  racing-sans-one rajdhani raleway red-hat-mono righteous rokkitt rubik russo-one rye satisfy signika
  sometype-mono sono spline-sans-mono syne-mono teko titillium-web tomorrow varela-round
  victor-mono work-sans xanh-mono yanone-kaffeesatz yellowtail zilla-slab
  gothic-a1 song-myung jua orbit black-han-sans gugi zcool-qingke-huangyou
)
# Never trained on: the error rate on worn Korean and Chinese lines is measured in these.
held_out_debian=(wqy-microhei arphic-ukai)
held_out_google=(ibm-plex-sans-kr gowun-batang gowun-dodum)

collect_fonts() { find "$1" -type f -iregex '.*\.\(ttf\|otf\|ttc\)' -exec cp -t "$folder/$2" {} \;; }
from_debian() { [ -d "$1" ] || { apt-get download -qq "$1" 2>/dev/null && dpkg -x "$1"_*.deb "$1"; }; }
from_google() { [ -d "$1" ] || { mkdir "$1" && tar xzf "$(npm pack --silent "@expo-google-fonts/$1")" -C "$1"; }; }
for name in "${debian_fonts[@]}"; do from_debian "fonts-$name" && collect_fonts "fonts-$name" fonts; done
for name in "${google_fonts[@]}"; do from_google "$name" && collect_fonts "$name" fonts; done
for name in "${google_designs[@]}"; do
  from_google "$name" && find "$name" -regex '.*_\(400Regular\|700Bold\)\.ttf' -exec cp -t "$folder/fonts" {} +
done
for name in "${held_out_debian[@]}"; do from_debian "fonts-$name" && collect_fonts "fonts-$name" held-out-fonts; done
for name in "${held_out_google[@]}"; do from_google "$name" && collect_fonts "$name" held-out-fonts; done
# Hairlines, symbol faces and most of the many weights and code pages add nothing that business paper has.
find "$folder"/{fonts,held-out-fonts} -type f -iregex \
  '.*\(thin\|hairline\|extralight\|extrabold\|semibold\|heavy\|math\|chorus\|unifont_\|tirekv\|DroidSansFallback\.\|WenKaiMono\|[SK][CR]_500\|NL-\|OCRB[EFLSX]\|-2[xy]\|Px437\|Ac437\|AcPlus\|Mx\)[^/]*' -delete
# Most invoices and forms are set in Arial, Times, Courier or Calibri, so their free twins count seven times.
for face in "$folder"/fonts/{Liberation,Carlito,texgyreheros-,texgyretermes-}*; do
  for copy in {2..7}; do [[ $face == *talic* ]] || ln -f "$face" "$folder/fonts/$copy-${face##*/}"; done
done

for language in en:wamerican de:wngerman fr:wfrench es:wspanish it:witalian nl:wdutch pt:wportuguese pl:wpolish; do
  from_debian "${language#*:}"
  find "${language#*:}/usr/share/dict" -type f -exec cat {} + |
    shuf -n 40000 --random-source=<(yes counterfoil) >"$folder/words/${language%:*}.txt"
done
from_debian scowl
cat scowl/usr/share/dict/scowl/{english,american}-words.{10,10,10,20} scowl/usr/share/dict/scowl/english-{upper,proper-names}.{35,40,50} |
  grep -v "'s$" >"$folder/words/en-common.txt"
from_debian wswedish && iconv -f latin1 wswedish/usr/share/dict/swedish | awk 'NR % 4 == 0' >"$folder/words/sv.txt"
from_debian hunspell-cs && cut -d/ -f1 hunspell-cs/usr/share/hunspell/cs_CZ.dic | awk 'NR % 8 == 0' >"$folder/words/cs.txt"
from_debian hunspell-ko && cut -d/ -f1 hunspell-ko/usr/share/hunspell/ko.dic >"$folder/words/ko.txt"
from_debian python3-jieba
awk '$2 >= 20 { print $1 }' "$(find python3-jieba -name dict.txt)" >"$folder/words/zh.txt"
awk '$2 >= 300 { print $1 }' "$(find python3-jieba -name dict.txt)" | opencc -c s2tw >"$folder/words/zh-hant.txt"
