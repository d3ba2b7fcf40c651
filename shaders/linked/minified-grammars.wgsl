struct Qf{Ca:Ge,Qb:array<DL>}

var<workgroup> Qm:array<atomic<u32>,128u>;

const Jm=32u - 12u;



fn DO(Ad:u32)-> u32{var N=0u;var Ch=I[Ad+Cf(4u)];let Xn=(Cf(2u)== 0u)&(Px()== 4294967295u);for(;Xn&Y(Ch,256u)&(N < 128u);N++){atomicExchange(&Qm[N],Ch&255u);let Za=OJ(Ad,HC(),Ch&255u);LH(Za);Ch=I[Ad+Za.E];}return N;}

fn BH(B:Vk,BI:u32,O:u32,Va:u32,A:u32)-> u32{var Na=0u;for(var Nf=A/32u;Nf*16384u < Z.Ca.Ua;Nf+=256u/32u){let Xa=B.D+Nf*38408u;let Fd=vec2(I[Xa+5120u+BI],I[Xa+5120u+BI+1u])& vec2(65535u);for(var Iy=Fd.x+A%32u;Iy < Fd.y;Iy+=32u){let at=Xa+5640u+2u*Iy;let F=Nf*16384u+I[at]% 16384u;let N=I[at]/ 16384u/64u;var Ae=I[at+1u];var Cc=N <= Va - O;for(var Ob=0u;Cc&(Ob < N);Ob++){if(Ob%4u==0u)&(Ob!=0u){Ae=Ft(I[B.Dp+F]+ Ob);}Cc=(Ae&255u)== atomicLoad(&Qm[O+Ob]);Ae >>= 8u;}Na=max(Na,select(0u,(N << Jm)| F,Cc));}}return Na;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){const Jx=32u;let B=Z.Qb[id.y];let Uc=B.Uc;let J=Gh(Uc.Q);if Af(Uf()|(J.La.Cd!=0u),A){return;}DF(Uc,J,Yq(Uc.Q,J,0u,0u),4294967295u,false,A);var EI=0u;if A==0u{EI=DO(Uc.Ad);}var Va=At(EI,A);var O=0u;var Gj=4294967295u;for(var Qn=0u;(Qn < B.K)&(O < Va);Qn++){let T=atomicLoad(&Qm[O]);var R=BH(Uc,T,O,Va,A);if(T==Jx)&(O+1u < Va){R=max(R,BH(Uc,256u+atomicLoad(&Qm[O+1u]),O,Va,A));}let Na=At(Ig(R,A),A);Gj=select(Gj,Na&Vd(Jm),(A==Qn)&(Na!=0u));O+=Na >> Jm;Va=select(Va,O,Na==0u);}if(O!=0u)&(A < B.K){Wh[B.O+A]= Gj;}}









































struct Vk{Ja:u32,Q:u32,Ka:u32,Jd:u32,CP:u32,Ad:u32,D:u32,Dp:u32,Dl:u32,ZJ:u32,YJ:u32}

struct DL{Uc:Vk,O:u32,K:u32}

















var<workgroup> Pd:array<atomic<u32>,2>;





fn Px()-> u32{return atomicLoad(&Pd[0]);}

fn KJ(B:Vk,F:u32,Gb:u32)-> Wp{let Vf=B.Dp+F;let Ib=vec2(I[Vf],I[Vf+1u]);let Vh=Ib&vec2(~2147483648u);var Oh=Wp(Vh.y - Vh.x,Ft(Vh.x),0u,Vf);if(Oh.Ik==538976288u)|(Oh.Ik==538976288u - 32u+10u){Oh.Bk=4u;while((Oh.Bk < Oh.N)&(Ft(Vh.x+Oh.Bk)== 538976288u)){Oh.Bk+=4u;}Oh.Bk=min(Oh.Bk,Oh.N);}if Y(Ib.x,2147483648u){let SP=Ku(Sc(B.ZJ,B.YJ),F);Oh.N=select(0u,Oh.N,SP&(Gb==0u));}return Oh;}

struct Rs{Hf:u32,N:u32,Eb:u32}

fn GR(Dg:Jg,S:Lc,D:u32,Bg:bool)-> Rs{var Ce=Rs(4294967295u,0u,4294967295u);let Lh=Bh(S)- D;for(var Og=0u;Og < select(min(Dg.K,1u),Dg.K,Bg);Og++){let Pb=Xr(Dg,Og);var Cc=true;for(var Ob=0u;Cc&(Ob < min(Pb.K,Lh));Ob++){Cc=Bi(S,D+Ob)== I[Pb.O+Ob];}if Cc&(Pb.K > Lh){Ce.Eb=I[Pb.O+Lh];}else if Cc&(Ce.Hf==4294967295u){Ce=Rs(Og,Pb.K,Ce.Eb);}}return Ce;}

fn RS(B:Vk,Dg:Jg,S:Lc,Xo:bool){let Va=Bh(S);var D=Cf(1u);var Bg=Cf(2u)!= 0u;var Az=Cf(3u)!= 0u;var Bl=Px();var Kd=true;for(var Dm=0u;Kd&(Dm < 2048u);Dm+=8u){var Ce=Rs(4294967295u,0u,4294967295u);if Y(B.Ja,33554432u){Ce=GR(Dg,S,D,Bg);Bl=select(Bl,Ce.Eb,!Xo&!Bg&!Az&(Bl==4294967295u));}Kd=(D < Va)& !(Xo&(Ce.Eb!=4294967295u));if Kd{Bg=select(Ce.Hf==0u,Bg,Ce.Hf==4294967295u);if !Bg&(Ce.Hf > 1u){let O=HC();let Ib=KJ(B,Bi(S,D),O.C);LH(QK(B.Ad,O,Ib));Az|=Ib.N!=0u;Dm+=Ib.N;}D+=select(1u,Ce.N,Ce.Hf <= 1u);}}atomicExchange(&Vc[1u],D);atomicExchange(&Vc[2u],u32(Bg));atomicExchange(&Vc[3u],u32(Az));atomicExchange(&Pd[0],Bl);atomicExchange(&Pd[1],u32(Kd));}

fn WQ(B:Vk,J:Hc,Hb:bool,A:u32){let Ui=B.Dl+Jf*138u;let Sj=vec4(I[Ui.x],I[Ui.y],I[Ui.z],I[Ui.w]);let Pz=Ir(select(vec4(0u),Sj,Sj <= vec4(J.XA)));var Bg=false;if Y(B.Ja,33554432u){if Af(Pz==0u,A){var LF=J;LF.Nb=Ye();Bg=Br(Py(LF,Lc(B.Q,J.La.Bd,0u,Bb),A));}}if A < 138u{var V=select(select(0u,J.La.Bd,A==1u),u32(Bg),A==2u);if Hb{V=u32(A==2u);}else if Pz!=0u{V=I[B.Dl+Pz/32u%4u*138u+A];}else if A==4u{V=KB(B.Ad,I[B.Ad+38u],0u,0u);}atomicExchange(&Vc[A],V);}if A==0u{atomicExchange(&Pd[0],4294967295u);}}

fn DF(B:Vk,J:Hc,S:Lc,Zv:u32,Hb:bool,A:u32){WQ(B,J,Hb,A);var Xo=Zv!=4294967295u;var Kd=true;for(var EB=0u;Kd;EB=(EB+8u)% 256u){workgroupBarrier();if(A==EB)& !Hb{RS(B,J.L.Dg,S,Xo);}workgroupBarrier();Kd=Af(!Hb&(atomicLoad(&Pd[1])!= 0u),A);if Xo&!Kd{if A < 138u{G[Zv+A]= select(Cf(A),S.N,A==0u);}Xo=false;Kd=Y(B.Ja,33554432u);}}}

var<workgroup> Vc:array<atomic<u32>,138u>;

fn Cf(V:u32)-> u32{return atomicLoad(&Vc[V]);}

struct Yi{Od:vec4<u32>,Oy:vec4<u32>}

fn PI(En:Yi,V:u32)-> Yi{return Yi(vec4(V,En.Od.xyz),vec4(En.Od.w,En.Oy.xyz));}

fn Ov(En:Yi)-> Yi{return Yi(vec4(En.Od.yzw,En.Oy.x),En.Oy.yzww);}

struct Lm{E:u32,K:u32,Dn:u32,C:u32,Ze:u32,Cj:Yi,Ha:Yi}

fn HC()-> Lm{return Lm(Cf(4u),Cf(5u),Cf(6u),Cf(7u),0u,Yi(),Yi());}

fn Ys(Ad:u32,E:u32,Ck:u32)-> u32{let Zb=I[Ad+E+2u+Ck/16u];return I[Ad+E+18u+(Zb >> 16u)+ countOneBits(Zb <<(31u - Ck%16u))];}

fn KB(Ad:u32,T:u32,K:u32,Gb:u32)-> u32{var Ng=T;while(Y(Ng,16777216u)){let at=Ad+Ng - 16777216u;let Bc=I[at];Ng=select(I[at+1u],I[at+2u],select(K,Gb|2147483648u,Y(Bc,2147483648u))>= Bc);}return Ng;}

fn OJ(Ad:u32,Fb:Lm,Ck:u32)-> Lm{var Za=Fb;let Yp=Ys(Ad,Za.E,Ck);let Nr=Yp >> 25u;var Ng=Yp&Vd(25u);Za.Dn=select(0u,Za.Dn+1u,Nr==2u);Za.K+=u32(Nr==1u);if(Nr >= 3u)| Y(Ng,16777216u){if Nr==3u{Za.Cj=PI(Za.Cj,Ng);Za.Ha=PI(Za.Ha,Za.K);Za.Ze++;Za.K=0u;Ng=select(I[Ad+Ng],0u,Za.Ze > 8u);}else if Nr==4u{var Uy=vec2(Za.Cj.Od.x,Za.Ha.Od.x);if Za.Ze > 0u{Za.Cj=Ov(Za.Cj);Za.Ha=Ov(Za.Ha);Za.Ze--;}else{Za.C--;Uy=vec2(Cf(8u+2u*Za.C),Cf(8u+2u*Za.C+1u));}Ng=I[Ad+Uy.x+Ng];Za.K=Uy.y;}Ng=KB(Ad,Ng,Za.K,Za.C+Za.Ze);}Za.E=select(Ng,0u,Za.Dn > 32u);return Za;}

fn Ft(at:u32)-> u32{let Fa=at%4u*8u;return(I[at/4u]>> Fa)|((I[at/4u+1u]<< 1u)<<(31u - Fa));}

struct Wp{N:u32,Ik:u32,Bk:u32,Vf:u32}

fn QK(Ad:u32,O:Lm,Ib:Wp)-> Lm{var Za=O;var Ae=Ib.Ik;var Tz=4u;for(var Ob=0u;(Ob < Ib.N)&(Za.E!=0u);Ob++){if Ob >= Tz{Ae=Ft((I[Ib.Vf]& ~2147483648u)+ Ob);Tz=Ob+4u;}Za=OJ(Ad,Za,Ae&255u);Ae >>= 8u;if(Za.Dn!=0u)&(Ob+2u < Ib.Bk){Za.Dn+=Ib.Bk - 1u - Ob;Za.E=select(Za.E,0u,Za.Dn > 32u);Ob=Ib.Bk - 1u;Tz=0u;}}return Za;}

fn LH(Za:Lm){var Cj=Za.Cj;var Ha=Za.Ha;for(var Ac=select(Za.Ze,0u,Za.E==0u);Ac > 0u;Ac--){atomicExchange(&Vc[8u+2u*(Za.C+Ac - 1u)],Cj.Od.x);atomicExchange(&Vc[8u+2u*(Za.C+Ac - 1u)+ 1u],Ha.Od.x);Cj=Ov(Cj);Ha=Ov(Ha);}atomicExchange(&Vc[4u],Za.E);atomicExchange(&Vc[5u],Za.K);atomicExchange(&Vc[6u],Za.Dn);atomicExchange(&Vc[7u],Za.C+Za.Ze);}

struct Qf{Ca:Ge,Qb:array<OC>}

const Ss=16384u/32u;

var<workgroup> Zf:array<atomic<u32>,Ss>;

var<workgroup> Gk:array<atomic<u32>,Ss>;

var<workgroup> Zb:array<u32,2u*256u>;

var<workgroup> Kb:atomic<u32>;

fn VG(Vh:vec2<u32>,HP:bool,MV:bool){let T=Vh.x&65535u;let K=select(Vh.x >> 16u,Vh.y&65535u,MV)- T;if HP&(K!=0u){let Fb=atomicAdd(&Kb,(K << 16u)| 1u);Zb[Fb&65535u]=(Fb&4294901760u)| T;}}

fn XT(Ad:u32,Yp:u32)-> u32{let K=Cf(5u)+ u32((Yp >> 25u)== 1u);return KB(Ad,Yp&Vd(25u),K,Cf(7u));}

fn UN(Gd:u32,HT:u32)-> u32{var T=0u;for(var K=HT;K > 1u;K-=K/2u){T+=select(0u,K/2u,(Zb[T+K/2u]>> 16u)<= Gd);}return(Zb[T]& 65535u)+ Gd -(Zb[T]>> 16u);}

fn ZA(Sr:u32,A:u32)-> vec2<u32>{return vec2(I[Sr+A],I[Sr+256u+A]);}

fn CR(Xa:u32,Mh:u32,A:u32)-> vec2<u32>{var Wu=vec2(0u);for(var Zg=0u;Zg < select(0u,8u,(Mh >> 8u)== 0u);Zg++){let Sr=ZA(Xa+1024u+Zg*Ss,A);Wu=select(Wu|Sr,Wu&Sr,Y(Mh,1u << Zg));}return Wu;}

fn QB(D:u32,XF:bool){if D < 16384u{atomicAnd(&Zf[D/32u],~(u32(!XF)<<(D%32u)));atomicOr(&Zf[D/32u],u32(XF)<<(D%32u));}}

fn GV(B:Vk,Xa:u32,Sn:u32,A:u32){let X=atomicLoad(&Kb);let Fd=X >> 16u;let HQ=Fd+select(0u,B.YJ,Cf(7u)== 0u);for(var Gd=A;Gd < HQ;Gd+=256u){var D:u32;var Ib:Wp;if Gd < Fd{let at=Xa+5640u+2u*UN(Gd,X&65535u);let JJ=I[at]/ 16384u;D=I[at]% 16384u;Ib=Wp(JJ/64u,I[at+1u],JJ%64u,B.Dp+Sn+D);}else{let F=I[B.ZJ+Gd - Fd];D=F - Sn;Ib=KJ(B,F,0u);QB(D,false);}let E=QK(B.Ad,HC(),Ib).E;if(D < 16384u)&(E!=0u){atomicOr(&Zf[D/32u],1u <<(D%32u));if E==19u{atomicOr(&Gk[D/32u],1u <<(D%32u));}}}}

fn QJ(B:OC,Xa:u32,R:u32){let Ec=Xa*Ss+R;let V=atomicLoad(&Zf[R]);G[B.Zf+Ec]= V;G[B.Gk+Ec]= atomicLoad(&Gk[R]);if B.Hr!=B.Zf{G[B.Hr+Ec]&= V;}}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){const Jx=32u;let B=Z.Qb[id.y];let Uc=B.Uc;let Hb=Uf();let J=Gh(Uc.Q);let Xa=Uc.D+id.x*38408u;let Jv=Xa+5120u+A;let DS=vec2(I[Jv],I[Jv+1u]);let WT=vec2(I[Jv+256u],I[Jv+257u]);let LS=ZA(Xa+512u,A);if A==0u{atomicExchange(&Kb,0u);if id.x==0u{PU(B.Hp,DD(B.Zf,B.Gk,Uc.Dl));G[B.Te+72u]= B.Hp;}}let Zv=select(4294967295u,B.Hp+3u,(id.x==0u)&(Uc.Jd==0u));DF(Uc,J,Yq(Uc.Q,J,Uc.Ka,Uc.Jd),Zv,Hb,A);let Sn=id.x*16384u;let E=Cf(4u);let Bg=Cf(2u)!= 0u;let Ox=Y(I[Uc.Ad+E],512u);let Mh=I[Uc.Ad+E+1u];let R=Ys(Uc.Ad,E,A);let VT=Ys(Uc.Ad,E,Jx);var Xb=vec2(4294967295u);if !Bg{VG(WT,Ys(Uc.Ad,XT(Uc.Ad,VT),A)!= 0u,Mh==0u);VG(DS,R!=0u,Mh==0u);Xb=vec2(0u);if Mh!=0u{Xb=LS&~CR(Xa,Mh - min(Mh,Cf(5u)),A);}if Ox&(Uc.CP!=0u){Xb|=ZA(Xa+0u,A);}}atomicExchange(&Zf[A],Xb.x);atomicExchange(&Zf[256u+A],Xb.y);atomicExchange(&Gk[A],0u);atomicExchange(&Gk[256u+A],0u);workgroupBarrier();if !Bg{GV(Uc,Xa,Sn,A);}workgroupBarrier();let Hg=J.L.Fn;if !Hb&(A <= Hg.K){let Bl=Px();if(A==0u)&(Bl!=4294967295u){QB(Bl - Sn,!Ku(Hg,Bl)| Ox);}for(var VB=A;VB < Hg.K;VB+=256u){QB(I[Hg.O+VB]- Sn,Ox&!Bg);}}workgroupBarrier();QJ(B,id.x,A);if 2u*id.x+1u < Z.Ca.Wb{QJ(B,id.x,256u+A);}}















struct OC{Uc:Vk,Hr:u32,Zf:u32,Gk:u32,Hp:u32,Te:u32}

struct DD{Zf:u32,Gk:u32,Dl:u32}

fn PU(at:u32,M:DD){G[at+0u]= M.Zf;G[at+1u]= M.Gk;G[at+2u]= M.Dl;}