struct Yf{Fa:Oe,Ub:array<Vn>}

@group(0)@binding(0)var<storage,read> Ca:Yf;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let K=Sh(B.S);let Ej=K.L.Ej;let T=Nr(B.S,K,B.Ta,B.Hi);let Ao=id.x*256u+A;let C=Nh(T)- 1u - Ao;if Dg()|(Ao >= min(min(Ej.EH,K.L.Fw),Nh(T)))| !EA(K,C){return;}let F=Ji(T,C);if F < Ca.Fa.Pa{let at=IJ(B.Va,B.Bk,Mu(B.Va,F));let Ra=LE(Ej,Ao);let Qb=atomicAdd(&Oa[at+0u],Ra.x);atomicAdd(&Oa[at+0u+1u],Ra.y+u32(Qb+Ra.x < Qb));atomicMax(&Oa[at+2u],Ao);atomicAdd(&Oa[at+3u],1u);}}































const Iy=-16777216i;

struct Ea{Zb:u32,Vb:i32,De:u32}

struct RN{Hi:u32,GC:u32,N:u32,Ti:u32}

struct Nt{N:u32,Ti:u32}

struct Oe{Ub:u32,Pa:u32,Yb:u32,Lc:u32,Vi:RN,Kb:Nt}

struct Zi{Da:u32,EF:u32,CF:u32,Md:u32,Dh:u32,KK:u32,TC:u32,Fc:u32}

struct Vn{Na:u32,S:u32,Ta:u32,Hi:u32,Xk:u32,Va:Zi,Bt:u32,Bk:u32,HC:u32}













struct Kt{Fd:u32,O:u32,mu:u32,Ed:u32,IF:u32}

struct Bq{Bt:u32,O:u32,Cg:u32,D:u32,Km:u32,Ip:u32,Md:u32,Rl:u32,Qk:vec2<u32>}

struct Ht{Us:u32,Lb:u32}

struct Bf{Eh:u32,Bj:u32,Le:u32}

struct Xc{N:u32,J:u32}

struct Tg{N:u32,J:u32,Ov:u32,AB:u32}

struct Fq{ZU:Ea,WU:u32,Xl:Ea,Cp:u32}

struct Gt{Ua:Ea,EH:u32,WT:u32}

struct Ae{CB:u32,WI:u32,GW:u32,Qn:Xc,GL:Tg,Oy:Tg,Uq:Xc,Og:Fq,Fw:u32,YA:u32,Fz:u32,HU:u32,ZV:u32,GB:u32,Gu:u32,DP:u32,BF:u32,VA:u32,Ej:Gt,LL:Xc,An:Xc,SW:u32,Mg:Tg,DD:Xc,VQ:u32,UL:u32,ZJ:Xc,TV:u32,YJ:u32,GU:u32,Cx:Tg,Gj:Xc,JS:Xc,ZS:u32,Sp:u32,YQ:u32}

struct Ic{Qa:Kt,Gd:Bq,Pu:Ht,Sb:Bf,UB:u32,L:Ae}



fn Sh(at:u32)-> Ic{return Ic(Kt(I[at+0u],I[at+1u],I[at+2u],I[at+3u],I[at+4u]),Bq(I[at+5u],I[at+6u],I[at+7u],I[at+8u],I[at+9u],I[at+10u],I[at+11u],I[at+12u],vec2<u32>(I[at+13u],I[at+14u])),Ht(I[at+15u],I[at+16u]),Bf(I[at+17u],I[at+18u],I[at+19u]),I[at+20u],Ae(I[at+21u],I[at+22u],I[at+23u],Xc(I[at+24u],I[at+25u]),Tg(I[at+26u],I[at+27u],I[at+28u],I[at+29u]),Tg(I[at+30u],I[at+31u],I[at+32u],I[at+33u]),Xc(I[at+34u],I[at+35u]),Fq(Ea(I[at+36u],i32(I[at+37u]),I[at+38u]),I[at+39u],Ea(I[at+40u],i32(I[at+41u]),I[at+42u]),I[at+43u]),I[at+44u],I[at+45u],I[at+46u],I[at+47u],I[at+48u],I[at+49u],I[at+50u],I[at+51u],I[at+52u],I[at+53u],Gt(Ea(I[at+54u],i32(I[at+55u]),I[at+56u]),I[at+57u],I[at+58u]),Xc(I[at+59u],I[at+60u]),Xc(I[at+61u],I[at+62u]),I[at+63u],Tg(I[at+64u],I[at+65u],I[at+66u],I[at+67u]),Xc(I[at+68u],I[at+69u]),I[at+70u],I[at+71u],Xc(I[at+72u],I[at+73u]),I[at+74u],I[at+75u],I[at+76u],Tg(I[at+77u],I[at+78u],I[at+79u],I[at+80u]),Xc(I[at+81u],I[at+82u]),Xc(I[at+83u],I[at+84u]),I[at+85u],I[at+86u],I[at+87u]));}







@group(1)@binding(0)var<storage,read_write> I:array<u32>;

@group(1)@binding(1)var<storage,read_write> H:array<u32>;

@group(1)@binding(2)var<storage,read_write> Mi:array<u32>;

struct Qc{S:u32,O:u32,Ta:u32,Pe:Q}

fn Sq(Ta:u32,Qd:u32)-> Q{var Pe=Fb;if Qd > 0u{let at=Ta+Qd*12u+6u;Pe=Q(H[at],H[at+1u]);}return Pe;}

fn Nr(S:u32,K:Ic,Ta:u32,Qd:u32)-> Qc{return Qc(S,K.Qa.O,Ta,Sq(Ta,Qd));}

fn Cu(T:Qc)-> u32{return Xm(T.Pe);}

fn Nh(T:Qc)-> u32{return T.O+Cu(T);}

fn SB(S:u32,C:u32)-> u32{return I[S+88u+C/256u]+ C%256u;}

fn Kj(S:u32,C:u32)-> u32{return Mi[SB(S,C)];}

fn AG(Ta:u32,Sc:u32)-> u32{return H[Ta+Sc*12u+1u];}

fn Ji(T:Qc,C:u32)-> u32{var F:u32;if C < T.O{F=Kj(T.S,C);}else{F=AG(T.Ta,GJ(T.Pe,C - T.O));}return F;}

alias Q=vec2<u32>;

const Fb=Q(0u,0u);

fn Rg(a:Q,J:u32)-> Q{let n=J&31u;let La=a.x << n;return select(Q(La,(a.y << n)|((a.x >> 1u)>>(31u - n))),Q(0u,La),J >= 32u);}

fn Gn(a:Q)-> u32{return countLeadingZeros(select(a.y,a.x,a.y==0u))+ select(0u,32u,a.y==0u);}

fn Th(a:u32,b:u32)-> Q{let La=(a&65535u)*(b&65535u);let Ck=(a >> 16u)*(b&65535u)+(La >> 16u);let Dd=(a&65535u)*(b >> 16u)+(Ck&65535u);return Q((Dd << 16u)|(La&65535u),(a >> 16u)*(b >> 16u)+(Ck >> 16u)+(Dd >> 16u));}

fn Xm(a:Q)-> u32{return countOneBits(a.x)+ countOneBits(a.y);}

fn Fs(X:vec2<u32>,V:u32,Jx:u32)-> vec2<u32>{let J=countOneBits((V >> X.x)&((1u << Jx)- 1u));return select(X,vec2(X.x+Jx,X.y - J),J <= X.y);}

fn GJ(a:Q,Qb:u32)-> u32{let La=countOneBits(a.x);let V=select(a.y,a.x,Qb < La);let Nk=Fs(Fs(vec2(0u,select(Qb - La,Qb,Qb < La)),V,16u),V,8u);return Fs(Fs(Fs(Nk,V,4u),V,2u),V,1u).x+select(32u,0u,Qb < La);}

@group(0)@binding(1)var<uniform> Mm:u32;

fn BA(ZT:u32,Dd:u32)-> bool{return i32(ZT - Dd)> 0;}

fn Dg()-> bool{return BA(I[1u],Mm);}

@group(2)@binding(1)var<storage,read_write> Oa:array<atomic<u32>>;

const FE=4294967295u >> 12u;

fn DF(Va:Zi,F:u32)-> u32{return Va.EF+(((F*2654435761u)>> 12u)& Va.CF);}

fn Gi(Va:Zi,C:u32,PP:u32)-> u32{return Va.Md+PP*Va.Dh+C;}

fn Mu(Va:Zi,F:u32)-> u32{var C=atomicLoad(&Oa[DF(Va,F)]);var Pr=false;while(!Pr){let ZQ=atomicLoad(&Oa[Gi(Va,C,0u)])& FE;let Ob=atomicLoad(&Oa[Gi(Va,C,1u)]);Pr=(ZQ==F)|(Ob==4294967295u);C=select(Ob,C,Pr);}return C;}

fn IJ(Va:Zi,Bk:u32,C:u32)-> u32{return Bk+Va.Dh+C*4u;}

fn EA(K:Ic,C:u32)-> bool{return(C >= K.Qa.Ed)|(K.L.HU!=0u);}



fn LE(Ej:Gt,Ao:u32)-> Q{return Wp(min(Ms(Ch(Ej.Ua,Gp(Ao)),i32(24u)),1073741824u));}

fn DL(Da:u32)-> u32{return((0u - Da)>> 16u)& 255u;}

fn CK(Yq:u32)-> u32{var Ba=(122u*Yq+151412u)* Yq+239653383u;Ba=(Ba >> 8u)* Yq+1031492221u;Ba=(Ba >> 8u)* Yq+2977063820u;return(1u << 30u)+(((Ba >> 8u)* Yq)>> 2u);}

fn XJ(Oi:u32,Da:u32)-> vec2<u32>{let CV=((Oi >> 15u)*((((0u - Da)& 65535u)* 45488u)>> 16u))>> 9u;return vec2(Oi+CV,(Da+((1u << 24u)- 1u))>> 24u);}

fn Lu(Da:u32)-> vec2<u32>{return XJ(CK(DL(Da)),Da);}

fn HM(Lc:vec2<u32>)-> Q{let Ec=i32(43u - 30u)- i32(Lc.y);return Q((Lc.x << u32(max(Ec,0)))>> u32(clamp(-Ec,0,31)),Lc.x >> u32(min(32 - Ec,31)));}

fn Wp(Da:u32)-> Q{return HM(Lu(Da));}

fn Qg(M:Q,Vb:i32)-> Ea{let Xp=Gn(M);let NE=Rg(M,Xp&63u);let Zo=select(Vb+32 - i32(Xp),Iy,Xp==64u);return Ea(NE.y|u32(NE.x!=0u),Zo,0u);}

fn Ks(M:u32,Vb:i32)-> Ea{let Xp=countLeadingZeros(M);return Ea(M <<(Xp&31u),select(Vb - i32(Xp),Iy,M==0u),0u);}

fn Gp(J:u32)-> Ea{return Ks(J,0);}

fn Dl(a:Ea,De:bool)-> Ea{return Ea(a.Zb,a.Vb,u32(De&(a.Zb!=0u)));}

fn Ms(a:Ea,Da:i32)-> u32{let Ma=a.Vb+Da;return select(select(0u,a.Zb >>(u32(-Ma)& 31u),Ma > -32),4294967295u,Ma > 0);}

fn Ch(a:Ea,b:Ea)-> Ea{return Dl(Qg(Th(a.Zb,b.Zb),a.Vb+b.Vb),a.De!=b.De);}

struct Yf{Fa:Oe,Ub:array<MM>}

@group(1)@binding(0)var<storage,read_write> Bo:array<atomic<u32>>;

@group(1)@binding(2)var<storage,read_write> Ol:array<atomic<u32>>;

fn Pg(Wd:u32)-> u32{return atomicLoad(&Bo[Wd]);}

fn Ci(Wd:u32,V:u32){atomicExchange(&Bo[Wd],V);}

fn Ys(S:u32,C:u32)-> u32{return Pg(S+88u+C/256u)+ C%256u;}

fn BO(S:u32,Ym:u32,J:u32,RE:bool,A:u32){let N=Pg(S+1u);let RL=RE|(Pg(S+0u)== 0u);let Qf=N+J <= Pg(S+4u);let mu=Pg(S+2u);for(var C=A;RL&Qf&(C < J);C+=256u){let Wd=Ys(S,N+C);atomicExchange(&Ol[Wd],He[Ym+C]);atomicExchange(&Ol[Wd+256u],mu);}storageBarrier();if RL&(A==0u){Ci(S+1u,select(N,N+J,Qf));Ci(S+0u,select(5u,0u,Qf));if RE{Ci(S+3u,N+J);Ci(S+2u,0u);}}}

fn BV(S:u32,Lb:u32){let O=Pg(S+1u);let D=Pg(S+3u)+ Lb;let PR=any(vec3(Pg(S+0u))== vec3(1u,9u,10u));if(D < O)|((D==O)& !PR){var mu=0u;if Lb > 0u{mu=atomicLoad(&Ol[Ys(S,D - 1u)+ 256u]);}Ci(S+1u,D);Ci(S+0u,0u);Ci(S+2u,mu);atomicMin(&Bo[S+5u+2u],D);atomicMin(&Bo[S+17u+0u],D);atomicMin(&Bo[S+20u],D);atomicMin(&Bo[S+15u+1u],Lb);}}

fn RP(S:u32,O:u32,Ym:u32,J:u32,A:u32){let Ed=Pg(S+3u);for(var V=A;V < J;V+=256u){let RH=V >= O;let Wd=Ys(S,select(V,V - O+Ed,RH));atomicExchange(&Ol[Wd+select(0u,256u,RH)],He[Ym+V]);}}

fn JQ(KF:u32,Gg:u32,P:u32,A:u32){if A < 4u{Ci(KF+A,Pg(Gg+A));}let O=Pg(Gg+1u);for(var C=P+A;C < O;C+=256u){let RJ=Ys(Gg,C);let PF=Ys(KF,C);atomicExchange(&Ol[PF],atomicLoad(&Ol[RJ]));atomicExchange(&Ol[PF+256u],atomicLoad(&Ol[RJ+256u]));}}

fn HV(Be:MD,Ym:u32,A:u32){let S=Be.Wd;if Be.Zl==0u{for(var V=A;V < Be.J;V+=256u){Ci(Be.Wd+V,He[Ym+V]);}}else if Be.Zl==1u{RP(S,Be.Tt,Ym,Be.J,A);}else if Be.Zl <= 3u{BO(S,Ym,Be.J,Be.Zl==3u,A);}else if Be.Zl==5u{JQ(S,Be.Tt,Be.J,A);}else if Be.Zl==7u{for(var V=A;V < Be.J;V+=256u){Ci(Be.Wd+V,Pg(Be.Tt+V));}}else if Be.Zl==6u{if(A==0u)&(Pg(S+0u)== 10u){Ci(S+0u,0u);}}else if A==0u{BV(S,Be.Tt);}storageBarrier();}

@compute @workgroup_size(256u)fn main(@builtin(local_invocation_index)A:u32){let B=Ca.Ub[0];let Tb=St(Pg(0u)- B.N,A);for(var V=Tb;V < B.O;V+=4u){let at=B.CQ+V;let Be=MD(He[at+0u],He[at+1u],He[at+2u],He[at+3u]);HV(Be,at+4u,A);V+=select(0u,Be.J,Be.Zl <= 3u);}if A==0u{if Tb < B.O{Ci(0u,B.N+B.O);}if BA(Mm,Pg(1u)){Ci(1u,Mm);}}}



























struct MM{CQ:u32,O:u32,N:u32}

struct MD{Zl:u32,Wd:u32,Tt:u32,J:u32}



































var<workgroup> Sn:array<array<u32,4>,256u/4u>;

fn Ww(V:u32,A:u32){Sn[A/4u][A%4u]= V;}

fn St(V:u32,A:u32)-> u32{Ww(V,A);return workgroupUniformLoad(&Sn[0][0]);}

@group(2)@binding(0)var<storage,read> He:array<u32>;

var<workgroup> Dz:array<atomic<u32>,256u>;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let K=Sh(B.S);let Bc=K.L.Oy;let T=Nr(B.S,K,B.Ta,B.Hi);atomicExchange(&Dz[A],0u);var Uf:By;if !Dg()&(id.x*256u+A < AK(Bc)){Uf=LF(T,0u,Bc,id.x*256u+A);}workgroupBarrier();if Uf.XF{atomicOr(&Dz[Uf.Od%256u],1u);}workgroupBarrier();if Uf.MR&(atomicLoad(&Dz[Uf.Od%256u])== 0u){WA(B,Ca.Fa.Pa,B.Hi,KA(Bc,Uf.Od),4294967295u);}}





fn WC(S:u32,Zg:vec4<u32>)-> vec4<u32>{return vec4(Kj(S,Zg.x),Kj(S,Zg.y),Kj(S,Zg.z),Kj(S,Zg.w));}

fn Vu(T:Qc,Zg:vec4<u32>)-> vec4<u32>{var Kb:vec4<u32>;if Wr(Zg)< T.O{Kb=WC(T.S,Zg);}else{for(var Sd=0u;Sd < 4u;Sd++){Kb=vec4(Kb.yzw,Ji(T,Ok(Zg,Sd)));}}return Kb;}

struct By{Od:u32,MR:bool,XF:bool}

fn AK(Cc:Tg)-> u32{return Cc.J+Cc.Ov*(256u - 1u)+ Cc.AB*(16u - 1u);}

fn KA(Cc:Tg,Od:u32)-> u32{return I[Cc.N+I[Cc.N+Od+1u]- 1u];}

fn LF(T:Qc,N:u32,Cc:Tg,Uf:u32)-> By{let Qz=Cc.Ov*256u;let PG=Qz+Cc.AB*16u;var Od=Cc.Ov+Cc.AB+Uf - PG;var Gw=1u;if Uf < Qz{Od=Uf/256u;Gw=256u;}else if Uf < PG{Od=Cc.Ov+(Uf - Qz)/ 16u;Gw=16u;}let Gf=Cc.N+I[Cc.N+Od+1u]- 1u;let O=Gf - Cc.N - I[Cc.N+Od];let Xa=Nh(T);let R=Uf&(Gw - 1u);var Fc=O <= Xa - N;for(var Tb=4u*R;Fc&(Tb < O);Tb+=4u*Gw){let Cb=min(vec4(Tb+1u)+ Mf,vec4(O));let at=Gf - Cb;Fc=all(Vu(T,Xa - Cb)== vec4(I[at.x],I[at.y],I[at.z],I[at.w]));}return By(Od,R==0u,!Fc);}

const Mf=vec4(0u,1u,2u,3u);

fn Wr(Ad:vec4<u32>)-> u32{return max(max(Ad.x,Ad.y),max(Ad.z,Ad.w));}

fn Ok(Ad:vec4<u32>,C:u32)-> u32{let WJ=select(Ad.xy,Ad.zw,(C&2u)!= 0u);return select(WJ.x,WJ.y,(C&1u)!= 0u);}

fn WA(B:Vn,Pa:u32,Qd:u32,F:u32,Lg:u32){if F < Pa{atomicMax(&Oa[B.Bk+(Qd - B.Hi)* B.HC+Mu(B.Va,F)],Lg);}}

fn TL(L:Ae,T:Qc,C:u32)-> vec2<u32>{let F=Ji(T,C);return select(vec2(0u),BD(L,min(F,Ca.Fa.Pa - 1u),0u),F < Ca.Fa.Pa);}

fn BL(Pb:vec2<u32>,Je:Xc)-> bool{var Fc=Je.J <= Pb.y - Pb.x;for(var at=0u;Fc&(at < Je.J);at++){Fc=AD(Pb.x+at)== I[Je.N+at];}return Fc;}

fn IQ(L:Ae,T:Qc,C:u32,Je:Xc)-> bool{var Ec=Je.J;var Fc=true;for(var Cb=1u;Fc&(Ec > 0u)&(Cb <= min(C,40u));Cb++){let Pb=TL(L,T,C - Cb);let J=min(Pb.y - Pb.x,Ec);Ec-=J;Fc=BL(vec2(Pb.y - J,Pb.y),Xc(Je.N+Ec,J));}return Fc&(Ec==0u);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let K=Sh(B.S);let L=K.L;if Dg()|(id.x >= L.Cx.J){return;}let T=Nr(B.S,K,B.Ta,B.Hi);let Pp=Ns(L.Cx,id.x);for(var Cb=A;Cb < min(Nh(T),L.VA);Cb+=256u){let C=Nh(T)- 1u - Cb;let Pb=TL(L,T,C);for(var Ss=1u;Ss < Pp.J;Ss++){if BL(Pb,Xc(Pp.N+Ss,Pp.J - Ss)){if IQ(L,T,C,Xc(Pp.N,Ss)){atomicMax(&Oa[B.Va.TC+B.Hi],C+1u);}}}}}





fn Ns(Cc:Tg,Od:u32)-> Xc{let Fg=I[Cc.N+Od];return Xc(Cc.N+Fg,I[Cc.N+Od+1u]- Fg);}

fn BD(L:Ae,F:u32,Uu:u32)-> vec2<u32>{let at=L.Sp+F;let Pb=vec2(I[at],I[at+1u]);return select(Pb,Pb.yy,(Pb.x&Uu)!= 0u)& vec2(~2147483648u);}

fn AD(at:u32)-> u32{return(I[at/4u]>>(at%4u*8u))& 255u;}

struct Yf{Fa:Oe,Ub:array<Zp>}

const Xx=64u+1u;

var<workgroup> NF:array<u32,Xx>;

var<workgroup> Zv:array<atomic<u32>,Xx>;

var<workgroup> Ru:array<atomic<u32>,2>;

fn VB(B:Zp,V:u32)-> u32{return B.Ta+V*12u+8u;}

fn EX(B:Zp,K:Ic,Vs:bool,A:u32)-> Af{let Qa=K.Qa;var Sf=0u;if Aa(B.Na,262144u){if Ie(Vs&((Qa.Fd==0u)|(Qa.Fd==10u)),A){let T=Qc(B.S,Qa.O,0u,Fb);let Kb=Qa.O - OE(Nz(K,T,A),K);Sf=Ig(KG(T,K.L,min(Kb,256u),A),A);}}let Lb=select(Qa.O - Qa.Ed,0u,Aa(B.Na,1u));return Af(0u,Sf << 14u,Qa.mu,Lb);}

fn NQ(B:Zp,Dx:Af,Nb:bool,A:u32){for(var E=A;!Nb&(E < B.Ij);E+=256u){var Ha=Dx;Ha.Fd|=select(7u,8u,E==0u);Uz(Ca.Fa.Kb,B.Op+E,Ha);Ex(B.Ha+E*4u,Ha);H[VB(B,E)]= select(4294967295u,0u,E==0u);}if A==0u{H[B.To]= 0u;JB(Nb);}}

fn WR(Ha:Af,Pe:Q,Qe:u32,Gg:u32,A:u32)-> bool{if A < Xx{let Rd=Vj(Ha)&((Ha.Fd&255u)== 0u);NF[A]= select(4294967295u,Ha.M,Rd);atomicExchange(&Zv[A],4294967295u);}if A < 2u{atomicExchange(&Ru[A],0u);}workgroupBarrier();if(Qe!=4294967295u)&(NF[Gg]== Qe){atomicMin(&Zv[Gg],A);}workgroupBarrier();if atomicLoad(&Zv[Gg])== A{atomicOr(&Ru[(A - 1u)/ 32u],1u <<((A - 1u)% 32u));}workgroupBarrier();return all((Pe&~Q(atomicLoad(&Ru[0]),atomicLoad(&Ru[1])))== Fb);}

fn OQ(B:Zp,Mb:u32,A:u32){let O=Ig(Mb,A);if Mb > 0u{H[VB(B,Mb)]= A - 1u;}if(A==0u)|((A > O)&(A < B.Ij)){H[VB(B,A)]= select(4294967295u,O,A==0u);}}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let Nb=Dg();let K=Sh(B.S);let E=min(A,B.Ij - 1u);let Wd=B.Ha+E*4u;var Ha=PI(Wd);let Ta=OI(B.Ta+E*12u);let Sc=OI(B.Ta+(max(E,1u)- 1u)* 12u);let Pe=select(Fb,Ta.Pe,E > 0u);let Gg=select(0u,Sc.Gg+1u,E > 0u);let Mb=Xm(Pe);let CA=Aa(B.Na,1u);let WQ=!CA&(K.Qa.Fd!=0u);let Wj=Aa(B.Na,2u)& !WQ&(Ta.Wj!=0u);let Vs=Wj|Aa(B.Na,2097152u|131072u);let Dx=EX(B,K,Vs,A);if Aa(B.Na,131072u){NQ(B,Dx,Nb,A);return;}if Vs{Ha=Dx;Ha.Fd|=select(K.Qa.Fd,6u,Wj);}else if !CA{var mu=K.Qa.mu;let BG=Vj(Ha)&(KB(K,Mb)== 0u);if Aa(B.Na,32u)&(BG|(E > 0u)){mu=H[B.Ha+select(Gg,E,BG)* 4u+2u];}Ha.mu=mu;Ha=Lp(K,Mb,Ha);}let Qe=select(4294967295u,Sc.Uj,(E > 0u)&(E==A)&(Ta.Rr==0u));let FA=WR(Ha,Pe,Qe,Gg,A)&(E==A);if Aa(B.Na,4194304u){OQ(B,select(0u,Mb,FA&Vj(Ha)),A);}storageBarrier();if Nb|(A >= B.Ij){return;}if !FA{Ha=Af(0u,7u,0u,0u);}MK(B.S,K,Ha);if FA&(atomicLoad(&Zv[E])== 4294967295u){if !CA&!Vs{LK(B.S,K,Ha);}let Bl=select(select(4294967295u,Sc.Uj,E > 0u),Ha.M,Vj(Ha));H[B.To]= select(Bl,0u,Bl==4294967295u);WG(B.Bb,B.S,K,Bl,Ha.Lb,Ca.Fa.Pa);}if Aa(B.Na,33554432u)&(E==0u){KL(B.S+17u,Ta.Sb);}Uz(Ca.Fa.Kb,B.Op+E,Ha);Ha.mu=UF(K,Ha.mu);Ex(Wd,Ha);}





















































struct Fy{F:u32,Lb:u32}

struct Zp{Na:u32,S:u32,Op:u32,Ta:u32,Ha:u32,Ij:u32,To:u32,Bb:Fy}

fn KL(at:u32,M:Bf){I[at+0u]= M.Eh;I[at+1u]= M.Bj;I[at+2u]= M.Le;}

struct EE{E:u32,Uj:u32,Gg:u32,Vw:u32,Wj:u32,Rr:u32,Pe:vec2<u32>,TX:u32,Sb:Bf}



fn OI(at:u32)-> EE{return EE(H[at+0u],H[at+1u],H[at+2u],H[at+3u],H[at+4u],H[at+5u],vec2<u32>(H[at+6u],H[at+7u]),H[at+8u],Bf(H[at+9u],H[at+10u],H[at+11u]));}

struct Af{M:u32,Fd:u32,mu:u32,Lb:u32}





fn PI(at:u32)-> Af{return Af(H[at+0u],H[at+1u],H[at+2u],H[at+3u]);}

fn Ex(at:u32,M:Af){H[at+0u]= M.M;H[at+1u]= M.Fd;H[at+2u]= M.mu;H[at+3u]= M.Lb;}

fn IB(Nb:bool){if !Nb{I[1u]= Mm;}}

fn JB(Nb:bool){H[0u]= Mm+u32(Nb);IB(Nb);}

@group(2)@binding(1)var<storage,read_write> Mh:array<u32>;



fn Aa(Na:u32,EQ:u32)-> bool{return(Na&EQ)!= 0u;}

fn Td(J:u32)-> u32{return select(4294967295u,(1u <<(J%32u))- 1u,J < 32u);}

var<workgroup> Df:array<atomic<u32>,3>;

fn Ie(OO:bool,A:u32)-> bool{return St(u32(OO),A)!= 0u;}

fn TK(V:u32,A:u32){workgroupBarrier();Ww(V,A);workgroupBarrier();}

fn Nm(A:u32)-> u32{return Sn[A/4u][A%4u];}

fn Tn(A:u32){if A < 3u{atomicExchange(&Df[A],0u);}}

fn Xq(A:u32){workgroupBarrier();Tn(A);workgroupBarrier();}

fn Jw(Uy:u32,M:u32){if M!=0u{atomicMax(&Df[Uy],M);}}

fn Ig(M:u32,A:u32)-> u32{Xq(A);return Tv(M);}

fn Tv(M:u32)-> u32{Jw(0u,M);workgroupBarrier();return atomicLoad(&Df[0]);}

fn KB(K:Ic,Mb:u32)-> u32{let Qa=K.Qa;let LQ=select(0u,5u,Qa.O+Mb >= Qa.IF);let Qm=select(LQ,2u,Qa.O+Mb - Qa.Ed >= K.L.WI);return select(Qa.Fd,Qm,Qa.Fd==0u);}

fn UF(K:Ic,Sm:u32)-> u32{return select(Sm,K.L.GW,Sm==0u);}

fn Ju(T:Qc,N:u32,Xa:u32,Kb:Xc)-> bool{var Fc=Kb.J <= Xa - N;for(var Tb=0u;Fc&(Tb < Kb.J);Tb+=4u){let Cb=min(vec4(Tb+1u)+ Mf,vec4(Kb.J));let at=Kb.N+Kb.J - Cb;Fc=all(Vu(T,Xa - Cb)== vec4(I[at.x],I[at.y],I[at.z],I[at.w]));}return Fc;}

fn FJ(S:u32,O:u32,Pa:u32)-> u32{let F=Kj(S,max(O,1u)- 1u);return select(0u,F,(O > 0u)&(F < Pa));}





fn Qr(Sb:Bf)-> bool{return(Sb.Bj!=0u)&(Sb.Le==0u);}

fn OE(Sb:Bf,K:Ic)-> u32{return select(max(Sb.Le/2u - Sb.Le%2u,K.Qa.Ed),Sb.Eh,Qr(Sb));}

fn Cv(Jk:Xc,F:u32)-> bool{var P=Jk.N;for(var J=Jk.J;J > 1u;J-=J/2u){P+=select(0u,J/2u,I[P+J/2u]<= F);}return(Jk.J!=0u)&(I[P]== F);}

fn NO(K:Ic,T:Qc,N:u32,Xa:u32)-> u32{let Mg=K.L.Mg;var Le=4294967295u;for(var Bh=1u;Bh < Mg.J;Bh++){if Ju(T,N,Xa,Ns(Mg,Bh)){Le=min(Le,2u*Xa+u32(Bh!=1u));}}if Xa <= K.Qa.Ed{Le=select(Le,2u*Xa,Cv(K.L.Qn,Ji(T,Xa - 1u)));}return Le;}

fn Nz(K:Ic,T:Qc,A:u32)-> Bf{var Rh=K.Sb;if Rh.Bj > Rh.Eh{Rh=Bf();}let Gf=select(Nh(T),0u,K.L.Mg.J==0u);var N=0u;for(var Xa=Rh.Eh+1u+A;Xa <= Gf;Xa+=256u){N=select(N,Xa,Ju(T,0u,Xa,Ns(K.L.Mg,0u)));}N=max(Ig(N,A),Rh.Bj);let NH=(N==Rh.Bj)&(Rh.Le!=0u)&(Rh.Le/2u <= Rh.Eh);var Le=4294967295u;for(var Xa=max(Rh.Eh,N)+ 1u+A;(N!=0u)& !NH&(Le==4294967295u)&(Xa <= Gf);Xa+=256u){Le=NO(K,T,N,Xa);}Le=~Ig(~Le,A);return Bf(Nh(T),N,select(select(Le,0u,Le==4294967295u),Rh.Le,NH));}

var<workgroup> Rp:array<atomic<u32>,256u/4u>;

const Nj=16u;

var<workgroup> Vz:array<atomic<u32>,256u/Nj>;

var<workgroup> Hr:array<atomic<u32>,64u+1u>;



fn KO(L:Ae,Qq:u32)-> u32{var Ec=Qq;var C=0u;var Rd=true;while(Rd&(C < 256u)){let O=atomicLoad(&Vz[C/Nj]);Rd=Ec >= O;Ec-=select(0u,O,Rd);C+=select(0u,Nj,Rd);}var F=0u;for(Rd=C < 256u;Rd;C++){F=Nm(C);Rd=Ec >=(F&Td(12u));Ec-=select(0u,F&Td(12u),Rd);}var Nk=255u;if F!=0u{Nk=AD(Fx(L,F >> 12u).y - 1u - Ec);}return Nk;}

fn GR(L:Ae,Re:u32,Tf:u32)-> bool{var Fc=true;for(var Tb=0u;Fc&(Tb < Tf);Tb+=16u){let V=min(Tb/4u+Mf,vec4((Tf - 1u)/ 4u));let at=L.Gj.N+Re - 4u*V;let Pb=vec4(atomicLoad(&Rp[V.x]),atomicLoad(&Rp[V.y]),atomicLoad(&Rp[V.z]),atomicLoad(&Rp[V.w]));let HX=32u - 8u*min(Tf - 4u*V,vec4(4u));Fc=all(((vec4(I[at.x],I[at.y],I[at.z],I[at.w])^ Pb)>> HX)== vec4(0u));}return Fc;}

fn KG(T:Qc,L:Ae,Kb:u32,A:u32)-> u32{let Xa=Nh(T);var R=0u;if A < Kb{let F=Ji(T,Xa - 1u - A);let Pb=Fx(L,F);R=(F << 12u)|(Pb.y - Pb.x);}if A < 256u/4u{atomicExchange(&Rp[A],0u);}if A < 256u/Nj{atomicExchange(&Vz[A],0u);}TK(R,A);atomicAdd(&Vz[A/Nj],R&Td(12u));workgroupBarrier();if A < L.ZS{atomicOr(&Rp[A/4u],KO(L,A)<<(24u - A%4u*8u));}workgroupBarrier();var UA=0u;for(var Re=A;Re < L.Gj.J;Re+=256u){let Oh=IG(L,Re);let Tf=II(Oh);if !Aa(Oh,256u)& GR(L,Re,Tf){atomicOr(&Hr[Re/32u],1u <<(Re%32u));UA=max(UA,Tf);}}return UA;}

fn Fx(L:Ae,F:u32)-> vec2<u32>{return BD(L,F,L.YQ);}

fn IG(L:Ae,Re:u32)-> u32{return I[L.Gj.N+L.Gj.J+Re];}

fn II(Oh:u32)-> u32{return Oh >> 9u;}

fn Vj(Ha:Af)-> bool{return Aa(Ha.Fd,256u);}

fn Lp(K:Ic,Mb:u32,Fi:Af)-> Af{let Ry=KB(K,Mb);var Ha=Af(0u,Ry,Fi.mu,K.Qa.O+Mb - K.Qa.Ed);if Ry==0u{Ha.M=Fi.M;Ha.Fd=Fi.Fd;}else if Ry==10u{Ha.Fd|=Fi.Fd&~Td(14u);}if Vj(Ha){Ha.Lb++;let Ng=(Ha.Fd >> 11u)& 3u;var Zq=select(select(0u,10u,Ng==1u),9u,Ng==2u);Zq=select(Zq,2u,Ha.Lb >= K.L.WI);Ha.Fd|=select(Zq,1u,Ng==3u);}return Ha;}

fn Zs(Ha:Af)-> u32{return select(0u,Ha.M,Vj(Ha));}

fn MK(S:u32,K:Ic,Ha:Af){if Vj(Ha){let Wd=SB(S,K.Qa.Ed+Ha.Lb - 1u);Mi[Wd]= Ha.M;Mi[Wd+256u]= Ha.mu;}}

fn LK(S:u32,K:Ic,Ha:Af){I[S+0u]= Ha.Fd&255u;I[S+1u]= K.Qa.Ed+Ha.Lb;I[S+2u]= Ha.mu;}

fn Uz(Kb:Nt,Op:u32,Ha:Af){if Kb.N!=4294967295u{Mh[Kb.N+Op*Kb.Ti]= Zs(Ha);}}

@group(2)@binding(2)var<storage,read_write> OV:array<u32>;

@group(2)@binding(3)var<storage,read_write> XW:array<u32>;

fn XG(Wd:u32,V:u32){let RB=Wd >> 30u;let C=Wd&Td(30u);if RB==0u{Mh[C]= V;}else if RB==1u{OV[C]= V;}else if RB==2u{XW[C]= V;}}

fn WG(Bb:Fy,S:u32,K:Ic,Bl:u32,Lb:u32,Pa:u32){if(Bb.F&Bb.Lb)!= 4294967295u{var F=Bl;if F==4294967295u{F=FJ(S,K.Qa.O,Pa);}XG(Bb.F,F);XG(Bb.Lb,Lb);}}

struct Yf{Fa:Oe,Ub:array<QM>}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let C=id.x*256u+A;if Dg()|(C >= B.J){return;}let Qh=B.Qh.N+C*B.Qh.Ti;let Gm=B.Gm.N+C*B.Gm.Ti;if B.Br==1u{Mh[Gm]= H[Qh];}else if B.Br==0u{H[Qh]= He[Gm];}else if B.Br==2u{Mh[Qh]= He[Gm];}else if B.Br==5u{let Fd=H[B.AV+C*4u+1u];Mh[Gm]= select(0u,H[Qh],Aa(Fd,256u));}else{let Qa=NI(Qh);let To=FJ(Qh,Qa.O,Ca.Fa.Pa);Mh[Gm]= select(To,Qa.O - Qa.Ed,B.Br==4u);}}











struct QM{Br:u32,Gm:Nt,Qh:Nt,J:u32,AV:u32}

fn NI(at:u32)-> Kt{return Kt(I[at+0u],I[at+1u],I[at+2u],I[at+3u],I[at+4u]);}



var<workgroup> Hz:atomic<u32>;

var<workgroup> Rl:atomic<u32>;

var<workgroup> Qk:array<atomic<u32>,2>;

fn UI(L:Ae)-> Xc{return Xc(L.Qn.N,select(0u,L.Qn.J,L.CB > 0u));}

fn VI(L:Ae,C:u32)-> vec2<u32>{let Sg=UI(L);let Jb=select(vec2(L.LL.N - Sg.J,TD),vec2(Sg.N,SD),C < Sg.J);return vec2(I[Jb.x+C],Jb.y);}

fn Dj(Va:Zi,F:u32)-> bool{let Kh=1u <<(F%32u);return !Aa(atomicOr(&Oa[Va.Da+F/32u],Kh),Kh);}

fn MH(L:Ae,F:u32)-> bool{var V=0u;if(L.BF!=4294967295u)&(F < Ca.Fa.Pa){V=I[L.BF+F/32u];}return Aa(V,1u <<(F%32u));}

fn JI(Va:Zi,L:Ae,C:u32,F:u32){atomicStore(&Oa[Gi(Va,C,0u)],F|select(0u,RD,MH(L,F)));atomicStore(&Oa[Gi(Va,C,1u)],atomicExchange(&Oa[DF(Va,F)],C));atomicStore(&Oa[Gi(Va,C,2u)],0u);atomicStore(&Oa[Gi(Va,C,3u)],0u);}

fn IH(Va:Zi,L:Ae,F:u32){if Dj(Va,F){JI(Va,L,atomicAdd(&Hz,1u),F);}}

fn FW(Va:Zi,L:Ae,Pa:u32,A:u32){for(var Gc=A;Gc*32u < Pa;Gc+=256u){atomicStore(&Oa[Va.Da+Gc],0u);}for(var Sy=A;Sy <= Va.CF;Sy+=256u){atomicStore(&Oa[Va.EF+Sy],4294967295u);}storageBarrier();for(var C=A;C < L.Uq.J;C+=256u){let F=I[L.Uq.N+2u*C];if Dj(Va,F){JI(Va,L,C,F);}}storageBarrier();let Rv=UI(L).J+L.LL.J;for(var C=A;C < Rv+L.Oy.J;C+=256u){var F:u32;if C < Rv{F=VI(L,C).x;}else{F=KA(L.Oy,C - Rv);}IH(Va,L,F);}storageBarrier();for(var C=A;C < Rv;C+=256u){let F=VI(L,C);atomicOr(&Oa[Gi(Va,Mu(Va,F.x),0u)],F.y);}}

fn JE(Va:Zi,K:Ic,C:u32,F:u32,IP:bool){if F < Ca.Fa.Pa{let Jo=Mu(Va,F);let Vc=select(4294967295u,1u,IP);atomicAdd(&Oa[Gi(Va,Jo,2u)],Vc);atomicAdd(&Oa[Gi(Va,Jo,3u)],select(0u,Vc,EA(K,C)));}}

fn MO(B:Vn,Md:u32,A:u32){let Bc=Md*select(1u+4u,1u,B.HC==B.Va.Dh);for(var E=0u;(B.Bk!=4294967295u)&(E <= B.Xk - B.Hi);E++){for(var V=A;V < Bc;V+=256u){let Ce=select(B.Va.Dh - Md,0u,V < Md);atomicStore(&Oa[B.Bk+E*B.HC+Ce+V],0u);}}}

fn TF(K:Ic,O:u32)-> u32{return min(Gs(K,O),Kx(O,K.L.YA));}

fn JV(N:u32,Xa:u32)-> u32{return Xa - min(N,Xa);}

const VM=1u << 24u;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)SJ:u32){let A=select(SJ,VM,Dg());let B=Ca.Ub[id.y];let Va=B.Va;let K=Sh(B.S);let L=K.L;let O=K.Qa.O;let T=Qc(B.S,O,B.Ta,~Fb);let Bu=TF(K,O);let Xa=O+B.Xk;var Me=K.Gd;var At=JV(Bu,min(TF(K,Me.O),Me.Cg));let Qf=min(Me.Md+At+Xa - max(Me.Cg,Bu),Ca.Fa.Pa)<= Va.Dh;let OH=(Me.Bt==B.Bt)& Qf&(Me.Cg >= Me.Ip);if !OH{Me=Bq();Me.Md=L.Uq.J;At=0u;}let Km=Me.O - Me.Cg;let MJ=Gs(K,Me.O);if(A < Km)&(Me.Cg+A >= MJ){let C=Me.Cg+A;JE(Va,K,C,atomicLoad(&Oa[Va.KK+C%256u]),false);}if A==0u{atomicExchange(&Hz,Me.Md);atomicExchange(&Rl,select(0u,Me.Rl,Km==0u));atomicExchange(&Qk[0],0u);atomicExchange(&Qk[1],0u);}storageBarrier();if Ie(!OH,SJ){FW(Va,L,Ca.Fa.Pa,A);}let Ip=max(Me.Ip,Kx(O,256u));let EJ=max(Kx(Me.Cg,select(0u,L.VA,Km!=0u)),Bu);for(var Nd=A;Nd < At+Xa - EJ;Nd+=256u){let C=select(EJ - At,Bu,Nd < At)+ Nd;let F=Ji(T,C);if F < Ca.Fa.Pa{IH(Va,L,F);}if(C >= Ip)&(C < O){atomicStore(&Oa[Va.KK+C%256u],F);}if MH(L,F){if C < O{atomicMax(&Rl,C+1u);}else{atomicOr(&Qk[(C - O)/ 32u],1u <<((C - O)% 32u));}}}storageBarrier();workgroupBarrier();let N=Gs(K,O);let Jj=min(vec2(N,MJ),vec2(Me.Cg));let Cf=O - max(Me.Cg,N);for(var Ag=A;Ag < Cf+Nl(Jj.x,Jj.y);Ag+=256u){let C=select(min(Jj.x,Jj.y)+ Ag - Cf,O - 1u - Ag,Ag < Cf);JE(Va,K,C,Kj(B.S,C),(Ag < Cf)|(Jj.x < Jj.y));}let Md=atomicLoad(&Hz);MO(B,Md,A);if(L.Cx.J!=0u)&(A <= B.Xk){atomicStore(&Oa[Va.TC+A],0u);}if A==0u{let Gd=Bq(B.Bt,O,O,Me.Cg,Km,Ip,Md,atomicLoad(&Rl),Q(atomicLoad(&Qk[0]),atomicLoad(&Qk[1])));KW(B.S+5u,Gd);}}









fn KW(at:u32,M:Bq){I[at+0u]= M.Bt;I[at+1u]= M.O;I[at+2u]= M.Cg;I[at+3u]= M.D;I[at+4u]= M.Km;I[at+5u]= M.Ip;I[at+6u]= M.Md;I[at+7u]= M.Rl;I[at+8u]= M.Qk.x;I[at+9u]= M.Qk.y;}

fn Kx(J:u32,Vi:u32)-> u32{return J - min(J,Vi);}

fn Gs(K:Ic,O:u32)-> u32{let P=select(0u,K.Qa.Ed,K.L.ZV!=0u);return max(Kx(O,K.L.Fw),P);}

fn Nl(a:u32,b:u32)-> u32{return max(a,b)- min(a,b);}

const SD=1u << 31u;

const RD=1u << 30u;

const TD=1u << 29u;

struct Yf{Fa:Oe,Ub:array<JN>}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let Nb=Dg();let Qa=NI(B.S);var R=0u;for(var In=A;In < B.Mi;In+=256u){R=max(R,H[B.Qj+In]);}let Ka=Ig(R,A);let C=(Ka&Td(20u))+ A;var F=4294967295u;if(Ka!=0u)&(Qa.Fd==0u)&(A < B.J)&(C < Qa.O){F=Kj(B.S,C);}let Xa=~Ig(select(0u,~A,F >= Ca.Fa.Pa),A);if !Nb&(A < B.J){Mh[B.N+A]= select(4294967295u,F,A < Xa);}}

struct JN{S:u32,Qj:u32,Mi:u32,Fj:u32,PQ:u32,N:u32,J:u32}



var<workgroup> Aw:array<vec3<u32>,64u>;

var<workgroup> HK:array<u32,256u+64u>;



var<workgroup> Hv:array<atomic<u32>,(64u << 3u)>;

const Wx=(1u << 12u)- 1u;

fn IL(B:Vn,Sc:u32,D:u32){let O=D&Wx;WA(B,Ca.Fa.Pa,Sc+1u,D >> 12u,select(O,4294967295u,O==Wx));}

fn GS(Sc:u32,F:u32,O:u32)-> u32{let Hc=(Sc << 3u)|((F*2654435761u)>>(32u - 3u));let R=(F << 12u)| min(O,Wx);var Pf=atomicLoad(&Hv[Hc]);if Pf < R{Pf=atomicMax(&Hv[Hc],R);}return select(min(Pf,R),0u,(Pf >> 12u)== F);}

fn UK(Rj:Q,Mb:u32,Ma:u32,A:u32)-> u32{var F=HK[A+64u - Mb];if Mb >= Ma{var Sc=Mb - Ma;if Xm(Rj)+ Gn(Rj)!= 64u{Sc=GJ(Rj,Sc);}F=Aw[Sc].x;}return F;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let K=Sh(B.S);let O=K.Qa.O;let Ma=id.x*256u+A+1u;let Su=!Dg()&(Ma <= min(K.L.YA,O+B.Xk));if A < B.Xk{Aw[A]= vec3(AG(B.Ta,A),Sq(B.Ta,A+1u));}for(var C=A;C < 256u+64u;C+=256u){let Cb=max(id.x*256u+C+1u,64u+1u)- 64u;HK[C]= Kj(B.S,O - min(Cb,O));}for(var Hc=A;Hc <(B.Xk << 3u);Hc+=256u){atomicExchange(&Hv[Hc],0u);}let EO=atomicLoad(&Oa[B.Va.Fc+select(0u,Ma - 1u,Su)]);workgroupBarrier();var Go=Fb;for(var Sc=0u;Su&(Sc < B.Xk);Sc++){let Rj=Aw[Sc].yz;let Mb=Xm(Rj);if(Ma >= O+Mb)|(UK(Rj,Mb - 1u,Ma,A)!= Aw[Sc].x){Go|=Rg(Jg,Sc);}var Ud=Mb+EO;if any((Go&Rj)!= Fb){Ud=Xm(Ge(Rj,63u - Gn(Go&Rj)))- 1u;}let Lg=OK(K.L,O+Mb,Ma,Ud);if(Lg!=0u)&(Ma <= O+Mb)&(Sc+1u >= B.Hi){let F=UK(Rj,Mb,Ma,A);var Ez=0u;if F < Ca.Fa.Pa{Ez=GS(Sc,F,Lg);}if Ez!=0u{IL(B,Sc,Ez);}}}workgroupBarrier();for(var Hc=A;Hc <(B.Xk << 3u);Hc+=256u){let D=atomicLoad(&Hv[Hc]);if D!=0u{IL(B,Hc >> 3u,D);}}}

const Jg=Q(1u,0u);

fn Ge(a:Q,J:u32)-> Q{let n=J&31u;let Za=a.y >> n;return select(Q((a.x >> n)|((a.y << 1u)<<(31u - n)),Za),Q(Za,0u),J >= 32u);}

fn OK(L:Ae,O:u32,Ma:u32,Ud:u32)-> u32{let FH=min(Ud,L.Fz - min(Ma,L.Fz));let FR=(L.GB!=0u)&(Ud+1u >= L.GB);let UR=(FH >= L.Gu)&(Ma < min(O,L.Fz));return select(select(0u,FH+1u,UR),4294967295u,FR);}

struct Yf{Fa:Oe,Ub:array<Rx>}

fn BT(D:Sa,Hd:Qx,A:u32)-> vec4<u32>{let VT=Qi(Hd.DG,Hd.LA,Aa(A,1u));let XT=DJ(Qi(Hd.Qs,D.Ua,Aa(A,1u)));return ZP(Wa(SG(D.P,Qi(VT,XT,Aa(A,2u)))),A);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let G=B.G;let E=Fk(Ca.Fa,G);if !Xj(Ca.Fa,G,E,A){return;}let Hd=B.Hd;let Xb=Bw(G);var D=Bs(G,A);if Hd.Ua.Zb!=0u{D.Gh=B.Gh;D.Ua=Hd.Ua;}let Ki=BT(D,Hd,A);let GM=Tj(D,Rf(Ki.x));D=Tj(GM,Rf(Ki.y));var Hh:Ot;if Hd.Ve!=4294967295u{Hh=OX(G,E,GM,JC(Wa(D.P),Hd.Qs,Ki.z),Hd.Ve,A);}var If=Zx(Fb,Fb,false,true);let XR=(Hd.LA.De!=0u)&(Hd.Ua.Zb==Hd.Qs.Zb)&(Hd.Ua.Vb==Hd.Qs.Vb);let Ul=GT(Ca.Fa.Ub,Hh.Dn&XR,Hh.Tp);var Ya=CP(E,G.Ke,D,JC(Wa(D.P),D.Ua,Ki.w),Xb);loop{D.Bi=UQ(Ya,Ul,A);if Ie((Hd.Ve==4294967295u)| !Wq(D.Zd)| all(D.Bi==D.P),A){break;}If=DX(If,Hh,D.Bi,A);if Ie(If.Zz,A){break;}D.Ja=Mc(D.Bi,Jg);Ya.D.Ja=D.Ja;}Oz(Ca.Fa,B,D,D.Bi,A);if Aa(G.Na,512u){Jp(G,D,A);}}













































































const AN=14436148i;

const BN=-26336846i;

const CN=37958805i;

const DN=3958058i;

const EN=52511337i;

const FN=128582691i;

const GN=387291450i;

const HN=1549082005i;

struct Ld{Na:u32,E:u32,Ta:u32,Ha:u32,El:u32,AA:u32,QT:u32,Qj:u32,Gk:u32,Kc:u32,Ke:u32,Bd:u32,Oq:u32,Y:u32,OC:u32,NC:u32,Gh:Ea,Ua:Ea}

struct Qx{DG:Ea,LA:Ea,Ve:u32,Qs:Ea,Ua:Ea}

struct Rx{G:Ld,S:u32,Qd:u32,Op:u32,To:u32,Bb:Fy,k:u32,Jb:u32,Gh:Ea,Hd:Qx}



struct Iq{En:u32,Lb:u32,mu:u32,Oq:u32}





fn US(at:u32)-> Iq{return Iq(H[at+0u],H[at+1u],H[at+2u],H[at+3u]);}



struct Zf{P:vec2<u32>,Xg:u32,Ra:u32}



fn QA(at:u32)-> Zf{return Zf(vec2<u32>(H[at+0u],H[at+1u]),H[at+2u],H[at+3u]);}

struct Lt{Dm:u32,Rk:u32,Ef:u32,Vc:vec2<u32>,Pm:vec2<u32>}

struct Sa{Zd:vec2<u32>,P:vec2<u32>,Ja:vec2<u32>,Rk:u32,Gh:Ea,Ua:Ea,Jb:u32,Gb:u32,Bg:u32,mu:u32,Bi:vec2<u32>,Ac:Lt}

fn Lv(at:u32)-> Sa{return Sa(vec2<u32>(H[at+0u],H[at+1u]),vec2<u32>(H[at+2u],H[at+3u]),vec2<u32>(H[at+4u],H[at+5u]),H[at+6u],Ea(H[at+7u],i32(H[at+8u]),H[at+9u]),Ea(H[at+10u],i32(H[at+11u]),H[at+12u]),H[at+13u],H[at+14u],H[at+15u],H[at+16u],vec2<u32>(H[at+17u],H[at+18u]),Lt(H[at+19u],H[at+20u],H[at+21u],vec2<u32>(H[at+22u],H[at+23u]),vec2<u32>(H[at+24u],H[at+25u])));}

fn MW(at:u32,M:Sa){H[at+0u]= M.Zd.x;H[at+1u]= M.Zd.y;H[at+2u]= M.P.x;H[at+3u]= M.P.y;H[at+4u]= M.Ja.x;H[at+5u]= M.Ja.y;H[at+6u]= M.Rk;H[at+7u]= M.Gh.Zb;H[at+8u]= u32(M.Gh.Vb);H[at+9u]= M.Gh.De;H[at+10u]= M.Ua.Zb;H[at+11u]= u32(M.Ua.Vb);H[at+12u]= M.Ua.De;H[at+13u]= M.Jb;H[at+14u]= M.Gb;H[at+15u]= M.Bg;H[at+16u]= M.mu;H[at+17u]= M.Bi.x;H[at+18u]= M.Bi.y;H[at+19u]= M.Ac.Dm;H[at+20u]= M.Ac.Rk;H[at+21u]= M.Ac.Ef;H[at+22u]= M.Ac.Vc.x;H[at+23u]= M.Ac.Vc.y;H[at+24u]= M.Ac.Pm.x;H[at+25u]= M.Ac.Pm.y;}

struct Ib{Oo:bool,N:u32,Pa:u32,Yb:u32,Kc:u32,Bd:u32,ZL:u32}

fn Fk(Fa:Oe,G:Ld)-> Ib{var C=G.E;if Aa(G.Na,4u){C=H[G.Ta+0u];}let Fg=C - Fa.Vi.Hi;let Ev=G.Bd==4294967295u;return Ib(Fg < Fa.Vi.GC,Fa.Vi.N+Fg*Fa.Vi.Ti,Fa.Pa,Fa.Yb,G.Kc,select(G.Bd,G.Kc,Ev),select(0u,4294967295u,Ev));}

fn Xj(Fa:Oe,G:Ld,E:Ib,A:u32)-> bool{var Oo=G.E - Fa.Vi.Hi < Fa.Vi.GC;if Aa(G.Na,4u){Oo=Ie(E.Oo,A);}return Oo;}

@group(2)@binding(0)var<storage,read> Zw:array<vec4<u32>>;

fn Ak(C:u32)-> u32{return Ok(Zw[C/4u],C);}

const Vm=23u;

const Ll=(~2147483648u >> Vm)<< Vm;

const Yi=2147483648u|Ll;

fn Ui(Z:u32)-> u32{return Z;}

fn CJ(Hf:u32)-> u32{return Hf;}

fn BC(E:Ib,F:u32)-> u32{let at=E.N+min(F,E.Pa - 1u);return(Ak(at/2u)>>(at%2u*16u))<< 16u;}

fn Ts(Bc:vec2<u32>)-> vec4<u32>{return vec4(Bc.x << 16u,Bc.x&4294901760u,Bc.y << 16u,Bc.y&4294901760u);}



struct Tc{Dc:vec4<u32>,Cb:vec4<u32>}

fn Wf(E:Ib,F:u32)-> Tc{let Bc=Zw[(E.N+min(F,E.Pa - 1u))/ 8u];return Tc(Ts(Bc.xy),Ts(Bc.zw));}

fn Fh(Z:Tc,Da:u32)-> Tc{let Uu=vec4(Yi);return Tc(select(Uu,Z.Dc,Hg(Da,0u)),select(Uu,Z.Cb,Hg(Da,4u)));}

fn Im(E:Ib,F:u32)-> u32{return Yj(Ui(BC(E,F)));}

fn Sk(E:Ib,F:u32)-> u32{return Td(E.Pa - min(F,E.Pa));}

fn Ct(E:Ib,F:u32)-> u32{return((H[E.Bd+F/32u]| E.ZL)>>(F%32u))& Sk(E,F);}

fn EM(E:Ib,F:u32)-> Eb{return Hc(select(0u,Im(E,F),Aa(Ct(E,F),1u)),F);}

fn Vh(Na:vec4<bool>,Ma:u32)-> u32{let Da=select(vec4(0u),vec4(1u << Ma)<< Mf,Na);return Da.x|Da.y|Da.z|Da.w;}

fn Hg(Da:u32,Ma:u32)-> vec4<bool>{return(vec4(Da)&(vec4(1u << Ma)<< Mf))!= vec4(0u);}

fn Jr(Ad:vec4<f32>)-> f32{return Ad.x+Ad.y+Ad.z+Ad.w;}

fn ZP(V:u32,A:u32)-> vec4<u32>{Ww(V,A);workgroupBarrier();let Bc=vec4(Nm(0u),Nm(1u),Nm(2u),Nm(3u));workgroupBarrier();return Bc;}

fn My(Uy:u32,M:u32){if M!=0u{atomicAdd(&Df[Uy],M);}}

fn Il(M:Q,Dd:u32,A:u32)-> vec3<u32>{Xq(A);return Sv(M,Dd);}

fn Sv(M:Q,Dd:u32)-> vec3<u32>{Jw(1u,M.y);Jw(2u,Dd);workgroupBarrier();let Za=atomicLoad(&Df[1]);Jw(0u,select(0u,M.x,M.y==Za));workgroupBarrier();return vec3(atomicLoad(&Df[0]),Za,atomicLoad(&Df[2]));}



fn Jl(M:Q,A:u32)-> Q{Xq(A);My(0u,M.x&Td(22u));My(1u,Ge(M,22u).x&Td(22u));My(2u,Ge(M,2u*22u).x);workgroupBarrier();let Ck=Rg(Q(atomicLoad(&Df[1]),0u),22u);let Za=Rg(Q(atomicLoad(&Df[2]),0u),2u*22u);return Mc(Q(atomicLoad(&Df[0]),Za.y),Ck);}

fn LM(M:f32,A:u32)-> f32{const Hy=f32(1u << 11u);const BE=f32(1u << 23u);Xq(A);if M > 0.0{atomicAdd(&Df[0],u32(M*Hy));atomicAdd(&Df[1],u32(fract(M*Hy)* BE));}workgroupBarrier();return(f32(atomicLoad(&Df[0]))+ f32(atomicLoad(&Df[1]))/ BE)/ Hy;}

const Et=Lt(0u,4294967295u,0u,Fb,Fb);

fn TU(Na:u32,En:bool,P:Eb,Xg:u32)-> vec2<u32>{let UH=Aa(Na,16u)&(Xg!=0u);let Zq=select(select(0u,3u,Wa(P)== 0u),4u,UH);let Fd=Zq|1024u|select(0u,512u,Xg!=0u);return vec2(select(0u,~Xg,UH),select(7u,Fd,En));}

fn Wq(Zd:vec2<u32>)-> bool{return(Zd.y&255u)== 0u;}

fn Ix(G:Ld,A:u32)-> Sa{let El=US(G.El);let R=QA(G.Qj+min(A,G.Gk - 1u)* 4u);let Oa=A < G.Gk;Tn(A);workgroupBarrier();let Ka=Sv(select(Fb,R.P,Oa),select(0u,R.Xg,Oa));let Av=Wa(Ka.xy)>= 4294967294u;let P=Eb(Ka.x,select(Ka.y,select(0u,2147483648u,Ka.y==4294967295u),Av));let Zd=TU(G.Na,El.En!=0u,P,Ka.z)| vec2(0u,select(0u,16384u,Av));let Ja=Rf(8388609u);let Jb=select(vec2(G.Oq,select(El.Oq,0u,Aa(G.Na,4096u))),vec2(G.Qj+G.Gk*4u,1u),Av);return Sa(Zd,Se(P,Ja),Ja,4294967295u,G.Gh,G.Ua,Jb.x,select(0u,Jb.y,Wq(Zd)),u32(Wq(Zd)& !Av),El.mu,Fb,Et);}

fn Bs(G:Ld,A:u32)-> Sa{var D:Sa;if Aa(G.Na,1024u){D=Lv(G.AA);}else{D=Ix(G,A);}return D;}

fn Jp(G:Ld,D:Sa,A:u32){storageBarrier();if A==0u{MW(G.QT,D);}}

fn Bw(G:Ld)-> Kd{return Kd(Q(G.OC,G.NC),H[G.El+1u]);}

fn Tj(D:Sa,Gf:Eb)-> Sa{var VF=D;VF.Ja=Se(D.Ja,Zk(Gf,D.P));return VF;}

fn SG(P:Eb,Ce:Ea)-> Eb{var Ki=8388609u;if Ce.De==0u{Ki=Tr(Wa(P),Ce);}return Rf(Ki);}

fn Gx(x:vec2<u32>,PK:u32)-> vec2<u32>{let Ba=x.x+x.y;return vec2(Ba,((x.y << PK)|(x.y >>(32u - PK)))^ Ba);}

fn Xs(x:vec2<u32>,r:vec4<u32>)-> vec2<u32>{return Gx(Gx(Gx(Gx(x,r.x),r.y),r.z),r.w);}

fn AX(Ia:vec2<u32>,TO:vec2<u32>)-> vec2<u32>{let LB=vec4(13u,15u,26u,6u);let FG=vec4(17u,29u,16u,24u);let Ew=Ia.x^Ia.y^466688986u;var x=Xs(TO+Ia,LB)+ vec2(Ia.y,Ew+1u);x=Xs(x,FG)+ vec2(Ew,Ia.x+2u);x=Xs(x,LB)+ vec2(Ia.x,Ia.y+3u);x=Xs(x,FG)+ vec2(Ia.y,Ew+4u);return Xs(x,LB)+ vec2(Ew,Ia.x+5u);}

fn YL(Kw:Q)-> Q{return Q((Kw.x&~31u)| 16u,Kw.y);}

const VD=Q(2u,0u);

const PD=58u - 24u - 32u;

fn HB(LU:u32)-> u32{let u=i32(~LU >> 8u);return select((1354760192u - bitcast<u32>(f32(u)))<< 1u,1073741824u,u==0);}

fn Kp(Da:u32,Xb:u32)-> u32{return 1073741824u - Da+Xb;}

struct Kd{PV:Q,Lb:u32}

fn Ep(Xb:Kd,C:u32)-> Q{return AX(Xb.PV,vec2(Xb.Lb,C));}

fn XL(Xb:Kd,F:u32)-> u32{var Nv:Q;var Lj=Fb;var Wu=false;for(var Ab=0u;Ab < 3u;Ab++){let Da=Ep(Xb,select(268435456u+F,0u+F/32u,Ab==0u));Nv=Yv(select(YL(Da),Se(Lj,VD),Ab==2u));Wu|=(Ab==0u)&(F%32u==Da.x%32u);let R=select(Nv,Fb,Wu);Lj=Mc(Lj,select(R,Ge(Nv,countTrailingZeros(32u)),Ab==0u));}return Nv.y >> PD;}

fn Mc(a:Q,b:Q)-> Q{let La=a.x+b.x;return Q(La,a.y+b.y+u32(La < a.x));}

fn Kf(a:Q,b:Q)-> Q{return Q(a.x - b.x,a.y - b.y - u32(a.x < b.x));}

fn Uc(a:Q,b:Q)-> bool{return(a.y < b.y)|((a.y==b.y)&(a.x < b.x));}

fn Se(a:Q,b:Q)-> Q{return select(a,b,Uc(a,b));}

fn Zk(a:Q,b:Q)-> Q{return select(b,a,Uc(a,b));}

fn EB(a:Q,b:u32)-> vec3<u32>{let La=Th(a.x,b);return vec3(La.x,Mc(Th(a.y,b),Q(La.y,0u)));}

alias Eb=Q;

fn Yj(Da:u32)-> u32{let Ia=select(Da|2147483648u,0u - Da,Da >= 2147483648u);let Ev=Ia - 8388609u <= 2147483648u+2139095040u - 8388609u;return select(0u,min(Ia,2147483648u+2139095039u),Ev);}

fn Ro(Ia:u32)-> u32{let Da=select(Ia - 2147483648u,2147483648u|(2147483648u - Ia),Ia < 2147483648u);return select(Da,2147483648u|2139095040u,Ia==0u);}

fn Hc(Ia:u32,F:u32)-> Eb{return Eb(~F << 12u,Ia);}

fn Wa(at:Eb)-> u32{return at.y;}

fn Ai(at:Eb)-> u32{return ~at.x >> 12u;}

fn Rf(Ia:u32)-> Eb{return Eb(0u,Ia);}

fn Qi(Ds:Ea,Wy:Ea,Vy:bool)-> Ea{return Ea(select(Ds.Zb,Wy.Zb,Vy),select(Ds.Vb,Wy.Vb,Vy),select(Ds.De,Wy.De,Vy));}

fn Gr(Hf:u32)-> vec2<u32>{let Tq=max(Hf >> 23u,1u);return vec2(Hf -((Tq - 1u)<< 23u),Tq);}

fn Ue(Ia:u32)-> Ea{let Lc=Gr(Nl(Ia,2147483648u));return Dl(Ks(Lc.x,i32(Lc.y)- 150),Ia < 2147483648u);}

fn JK(a:Ea,up:bool)-> u32{let Tq=a.Vb+158;let Io=u32(max(9 - Tq,8));let D=(a.Zb >> 1u)>> min(Io - 1u,31u);let Jf=select(a.Zb <<((32u - Io)& 31u),min(a.Zb,1u),Io > 32u);let RQ=select((Jf|(D&1u))> 2147483648u,(Jf!=0u)&(a.De==0u),up);let Hf=min((u32(clamp(Tq,1,255)- 1)<< 23u)+ D+u32(RQ),2139095039u);return select(2147483648u+Hf,2147483648u - Hf,a.De!=0u);}

fn EC(a:Ea)-> Ea{return Dl(a,a.De==0u);}

fn Jm(a:Ea,b:Ea)-> Ea{let NL=(a.Vb < b.Vb)|((a.Vb==b.Vb)&(a.Zb < b.Zb));let Zj=Qi(a,b,NL);let Om=Qi(b,a,NL);let Ce=u32(min(Zj.Vb - Om.Vb,63));let Ee=Q(Om.Zb << 31u,Om.Zb >> 1u);let Np=Ge(Ee,Ce);let Nq=Q(Np.x|u32(any(Rg(Np,Ce)!= Ee)),Np.y);let QE=Q(Zj.Zb << 31u,Zj.Zb >> 1u);let Ba=select(Kf(QE,Nq),Mc(QE,Nq),Zj.De==Om.De);return Dl(Qg(Ba,Zj.Vb - 31),Zj.De!=0u);}

fn Wh(a:Ea,b:Ea)-> Ea{return Jm(a,EC(b));}

fn Tr(P:u32,Ce:Ea)-> u32{return JK(Wh(Ue(P),Ce),true);}

fn Ln(Ia:u32,Ma:i32)-> u32{let M=i32(Ia - 2147483648u);let Lc=Gr(u32(abs(M)));let Ec=i32(Lc.y)+(Ma - 150);return((Lc.x << u32(clamp(Ec,0,31)))>> u32(clamp(-Ec,0,31)))* u32(sign(M));}

struct Fe{P:u32,Ua:Ea,Ma:i32,NG:u32,Jd:u32}

fn QC(Ua:Ea)-> i32{return Ua.Vb+32+i32(24u);}

fn DJ(Ua:Ea)-> Ea{return Ea(2147483648u,-QC(Ua),0u);}

fn JC(P:u32,Ua:Ea,Jd:u32)-> Fe{return Fe(P,Ua,QC(Ua),Ln(P,QC(Ua)),Jd);}

fn Yg(W:Fe,Ia:u32)-> u32{let Ce=W.NG - Ln(Ia,W.Ma);let Da=u32(Al(i32(min(Ce,~2147483648u)),W.Ua.Zb));return select(min(Da,1073741824u),1073741824u,Ia < W.Jd);}

struct Zn{W:Fe,P:f32,Ua:f32,Li:u32}

fn QK(Ne:Zn,Rb:Aj,Z:vec4<u32>)-> vec4<f32>{return select(vec4(0.0),FC(Z,Ne.P,Ne.Ua),Bp(Rb,Z));}

fn Sw(Ne:Zn,Rb:Aj,Z:Tc)-> vec4<f32>{return QK(Ne,Rb,Z.Dc)+ QK(Ne,Rb,Z.Cb);}

fn DV(Ne:Zn,Rb:Aj,E:Ib,F:u32)-> f32{let Bd=Ct(E,F);var a=Wf(E,F);var b=Wf(E,F+8u);var c=Wf(E,F+2u*8u);var d=Wf(E,F+3u*8u);if Bd!=4294967295u{a=Fh(a,Bd);b=Fh(b,Bd >> 8u);c=Fh(c,Bd >>(2u*8u));d=Fh(d,Bd >>(3u*8u));}let Dc=Sw(Ne,Rb,a)+ Sw(Ne,Rb,b);return Jr(Dc+Sw(Ne,Rb,c)+ Sw(Ne,Rb,d));}

fn KX(E:Ib,D:Sa,Ne:Zn,Pw:f32,A:u32)-> Q{let GA=Ne.Li!=0u;let Kv=Ai(D.Ja)/ 32u;var Zm=Fb;var Ul=Pw;var U=Kk(E,D);loop{let FP=(U.Hb==0u)& U.Bv&(D.Bg!=0u)&(Kv*32u < E.Pa);U=Cl(U,E,D.Ja,A);let YE=(U.Ph - Ek(U.Gb))/ Ft;for(var C=A;GA&(C < YE);C+=256u){let Gc=Cw[C];let Ra=DV(Ne,Zh(Wa(D.Ja)+ u32(Gc > Kv)),E,Gc*32u);Ul+=select(Ra,0.0,Gc==Kv);}for(var C=A;C < U.Gb+select(YE,u32(FP),GA)* 32u;C+=256u){var at:Eb;if C < U.Gb{at=Mv(D.Jb,C);}else{let Nd=C - U.Gb;at=EM(E,select(Cw[Nd/32u],Kv,GA)* 32u+Nd%32u);}if !Uc(at,D.Ja){Zm=Mc(Zm,Wp(Yg(Ne.W,Wa(at))));}}if Wk(U,A){break;}}return Jl(Mc(Zm,DQ(Ul)),A);}

fn HT(G:Ld,E:Ib,D:Sa,Xd:Wi,A:u32)-> f32{var Ra=0.0;if Aa(G.Na,2048u)&(A < D.Bg*E.Yb){let Hb=QA(G.Qj+A*4u);Ra=bitcast<f32>(Hb.Ra)* exp2(-Rz(Xd,vec4(Wa(Hb.P))).x);}return Ra;}

struct Ot{E:Ib,D:Sa,Ve:u32,Ne:Zn,Dn:bool,Tp:f32}

fn OX(G:Ld,E:Ib,D:Sa,W:Fe,Ve:u32,A:u32)-> Ot{let Xd=Ir(W);let LT=!Aa(D.Zd.y,512u)&(D.Bg!=0u);let Li=select(0u,EV(E,Xd.P,Xd.Ua),LT);return Ot(E,Tj(D,Rf(W.Jd)),Ve,Zn(W,Xd.P,Xd.Ua,Li),Aa(G.Na,2048u),HT(G,E,D,Xd,A));}

struct Zx{Ra:Q,HI:Q,PH:bool,Zz:bool}

fn DX(Rh:Zx,Hh:Ot,at:Eb,A:u32)-> Zx{let E=Hh.E;let Qb=Tj(Hh.D,Mc(at,Jg)).Ja;var If=Rh;let DU=Wp(Yg(Hh.Ne.W,Wa(at)));If.Zz=false;while(Ie(!Uc(DU,If.HI),A)){let Li=select(Hh.Ne.Li,0u,If.PH);let Qo=any(If.Ra!=Fb);var Ne=Hh.Ne;Ne.Li=Li;var Ab=Hh.D;Ab.Ja=select(Ab.Ja,Qb,Qo);var Pw=0.0;if !Qo&(Li!=0u)& Hh.Dn{Ab.Bg=0u;Pw=Hh.Tp;}let Ra=KX(E,Ab,Ne,Pw,A);let Ce=Kf(Se(Ra,If.Ra),Zk(Ra,If.Ra));let IR=(Li==0u)| Uc(Ge(Se(Ra,If.Ra),Li),Ce);if Ie(Qo&IR,A){If.Zz=Uc(Ra,If.Ra);break;}If.Ra=Yo(select(Hh.Ve,2147483648u,Qo),Ra);If.PH|=Qo;if !Qo{let KP=select(Ge(Ra,Li),Fb,Li==0u);let Pm=Kf(Ra,Zk(Ra,Mc(If.Ra,KP)));If.HI=Ge(Pm,32u - countLeadingZeros(E.Pa));}}return If;}

const Yn=1u << 12u;

const HE=1.0/f32(1u << 20u);

const Gy=1.0/f32(1u << 24u);

const PM=1.0/f32(1u << 17u);

const WD=1.0/(f32(1u << 30u)* f32(1u << 30u));

const YM=8.0*WD;

const YD=-90 - 31;

struct Wi{Fn:bool,La:u32,Za:u32,P:f32,Ua:f32}

fn RG(Ua:Ea)-> f32{return bitcast<f32>((u32(max(Ua.Vb,YD)+ 31+126)<< 23u)+(Ua.Zb >> 8u));}

fn Ir(W:Fe)-> Wi{let Fn=W.Ua.Vb >= YD;let La=select(W.P,W.Jd,Fn);return Wi(Fn,La,W.P,bitcast<f32>(Ro(W.P)),RG(W.Ua));}

fn AI(Wb:vec4<u32>)-> vec4<f32>{return bitcast<vec4<f32>>(select(vec4(0u)- Wb,Wb^vec4(2147483648u),Wb >= vec4(2147483648u)));}

fn Rz(W:Wi,Wb:vec4<u32>)-> vec4<f32>{let Cm=AI(clamp(Wb,vec4(W.La),vec4(W.Za)));return bitcast<vec4<f32>>(bitcast<vec4<u32>>(W.P - Cm)& vec4(~2147483648u))* W.Ua;}

fn Os(W:Wi,Wb:vec4<u32>,Ke:vec4<u32>)-> vec4<u32>{let XO=min(Rz(W,Wb)* f32(1u << 24u),vec4(f32(1073741824u)));return(1073741824u+Yn)+ Ke - vec4<u32>(vec4<i32>(XO));}

fn BI(W:Wi,Wc:u32)-> u32{return Yj(bitcast<u32>(W.P - f32(Wc)/(W.Ua*f32(1u << 24u))));}

fn OA(W:Wi,Wc:u32)-> u32{let Ia=max(BI(W,Wc+Yn),1u)- 1u;return select(0u,Ia,W.Fn&(Wc < 1073741824u));}

fn KS(W:Wi,We:u32,Of:u32)-> u32{return OA(W,1073741824u+We - min(Of,1073741824u+We));}

fn CM(FX:vec2<f32>)-> vec2<f32>{return max(vec2(-HE,HE)- log2(max(FX,vec2(WD))),vec2(0.0));}

fn ST(F:u32,We:u32,Ap:u32)-> vec2<u32>{let Rs=bitcast<f32>(1354760192u -(We&~(2u*32u - 1u))/ 2u)* Gy;let MB=CM(1.0 - vec2(Rs,Rs*(1.0+PM)+ Gy));let As=CM((vec2(1.0,0.0)+ f32(Ap >> 8u))* Gy);let Lj=MB/f32(32u)+ select(As,vec2(0.0),F%32u==We%32u);let Xb=f32(64u - 58u)- log2(clamp(Lj.yx,vec2(YM),vec2(63.0)));return vec2<u32>(Xb*f32(1u << 24u))+ vec2(0u,2u*Yn)- Yn;}

fn BU(Ap:u32)-> u32{let We=HB(Ap);return We - select(countTrailingZeros(32u)<< 24u,0u,We==1073741824u);}

fn Kr(W:Wi,Wb:vec4<u32>,Oa:vec4<bool>)-> vec4<f32>{return select(vec4(0.0),exp2(-Rz(W,Wb)),Oa);}

const UD=f32(1u << 15u);

const XM=1.0/f32(1u << 7u);

const Ux=1.0/f32(1u << 23u);

const MN=256.0*Ux;

const PN=2.0*Ux;

const IN=4.0*Ux;

const OD=0.0;

fn Qw(Z:vec4<u32>)-> vec4<f32>{return bitcast<vec4<f32>>(Z);}

fn FC(Z:vec4<u32>,P:f32,Ua:f32)-> vec4<f32>{return exp2(fma(Qw(Z),vec4(Ua),vec4(-P*Ua)));}

fn EV(E:Ib,P:f32,Ua:f32)-> u32{let Fl=min(abs(P),UD);let RV=min(f32(E.Pa)* exp2(1.0 - min(Fl*Ua,64.0)),1.0);let TI=MN+f32(E.Yb)* PN+Ua*(Fl*IN+RV*OD);let Fn=(abs(P)< UD)&(Ua >= XM)&(TI < 1.0/8.0);return select(0u,126u -(bitcast<u32>(TI)>> 23u),Fn);}

fn DQ(Ra:f32)-> Q{let M=Ue(Yj(bitcast<u32>(Ra)));return Ge(Q(0u,M.Zb),u32(min(32 - i32(43u)- M.Vb,63)));}

const WM=3.0;

const NM=3.0;

var<workgroup> GK:array<u32,512u>;

var<workgroup> YB:atomic<u32>;

struct Mj{E:Ib,Ke:u32,D:Sa,W:Fe,Xd:Wi,Xb:Kd}

fn CP(E:Ib,Ke:u32,D:Sa,W:Fe,Xb:Kd)-> Mj{return Mj(E,Ke,Tj(D,Rf(W.Jd)),W,Ir(W),Xb);}

struct Aq{at:Eb,La:u32,Za:u32,Fm:u32}

struct Px{LC:Ml,Ra:f32}

fn IO(Ya:Mj,Hb:u32,A:u32)-> Px{let Kc=Hn(Ya.E.Kc,Ya.E.Yb,Hb,A);let Ke=Hn(Ya.Ke,Ya.E.Yb,Hb,A);let Em=ZE(Kc,Ya.D.Ja,Hb,A)& Td(Ya.E.Yb - Hb);let Xd=Ya.Xd;let LC=Ml(select(vec4(0u),Os(Xd,Kc[0],Ke[0]),Hg(Em,0u)),select(vec4(0u),Os(Xd,Kc[1],Ke[1]),Hg(Em,4u)),select(vec4(0u),Os(Xd,Kc[2],Ke[2]),Hg(Em,8u)),select(vec4(0u),Os(Xd,Kc[3],Ke[3]),Hg(Em,12u)));let Vd=Kr(Xd,Kc[0],Hg(Em,0u))+ Kr(Xd,Kc[1],Hg(Em,4u))+ Kr(Xd,Kc[2],Hg(Em,8u))+ Kr(Xd,Kc[3],Hg(Em,12u));return Px(LC,Jr(Vd));}

fn QS(Ya:Mj,A:u32)-> f32{var Vd=vec4(0.0);for(var C=A;C < Ek(Ya.D.Gb);C+=256u){let Wb=Vr(Ya.D.Jb,Ya.D.Gb,C);Vd+=Kr(Ya.Xd,Wb,Wb >= vec4(Wa(Ya.D.Ja)));}return Jr(Vd);}

fn GO(Ra:f32,Vo:f32)-> u32{let Xb=f32(64u - 58u)+ log2(max(Ra,1.0)* log(2.0))- Vo;return 1073741824u+u32(max(Xb,0.0)* f32(1u << 24u));}

fn HJ(Ya:Mj,C:u32)-> Eb{var at:Eb;if C < Ya.D.Gb{at=Mv(Ya.D.Jb,C);}else{at=EM(Ya.E,C - Ya.D.Gb);}return at;}

struct Wn{group:u32,MG:u32,Ga:u32}

fn PT(Ya:Mj,U:Jh,group:u32,Of:u32)-> Wn{let Ja=Wa(Ya.D.Ja);var Ob=Wn(group+256u,4u*group,0u);if group < Ek(U.Gb){let Oc=KI(U.Jb,U.Gb,group);let at=Ya.Ke+min(KU(Oc),vec4(Ya.E.Pa - 1u))/ 32u;let Ke=vec4(H[at.x],H[at.y],H[at.z],H[at.w]);Ob.Ga=Vh((Os(Ya.Xd,Oc.Wb,Ke)>= vec4(Of))&(Oc.Wb >= vec4(Ja)),0u);}else{let F=PJ(U,group);let Fj=KS(Ya.Xd,H[Ya.Ke+F/32u],Of);Ob.MG=Ya.D.Gb+F;Ob.Ga=Tw(RK(Ya.E,F),Zh(max(Fj,Ja)));}return Ob;}

fn TP(Ya:Mj,U:Jh,N:Wn,Of:u32)-> Wn{var Zc=N;var Bb=0u;while(((Zc.Ga!=0u)|(Zc.group < U.Ph))&(Bb <= 512u)){if Zc.Ga==0u{Zc=PT(Ya,U,Zc.group,Of);}if Zc.Ga!=0u{Bb=atomicAdd(&YB,countOneBits(Zc.Ga));for(;(Zc.Ga!=0u)&(Bb < 512u);Bb++){GK[Bb]= Zc.MG+firstTrailingBit(Zc.Ga);Zc.Ga&=Zc.Ga - 1u;}Bb+=u32(Zc.Ga!=0u);}}return Zc;}

fn PO(Ya:Mj,Ka:Aq,at:Eb,Of:u32,A:u32)-> Aq{let F=Ai(at);let We=H[Ya.Ke+F/32u];let Ap=Ep(Ya.Xb,268435456u+F).y;let Wc=Yg(Ya.W,Wa(at));let Dk=Kp(Wc,select(BU(Ap),We,F%32u==We%32u));var BM=Ka;if(Dk >= Of)& Vk(at,Ya.D){let Fp=(1073741824u - Wc)+ ST(F,We,Ap);let La=(max(Fp.x,256u)/ 256u - 1u)* 256u+A;let KD=La > Ka.La;let Fm=max(Ka.Fm,select(Fp.y,Ka.Za,KD));BM=Aq(select(Ka.at,at,KD),max(La,Ka.La),select(Ka.Za,Fp.y,KD),Fm);}return BM;}

fn LP(Ya:Mj,R:Eb,Bm:u32,LR:bool,A:u32)-> Eb{let J=select(0u,Ya.D.Gb+Ya.D.Bg*Ya.E.Pa,LR);var Ka=Fb;var Co=0u;for(var C=A;C < J+256u;C+=256u){var at=R;if C < J{at=HJ(Ya,C);}if Vk(at,Ya.D){let Wc=Yg(Ya.W,Wa(at));if Kp(Wc,H[Ya.Ke+Ai(at)/ 32u])>= Bm{let Zm=Kp(Wc,XL(Ya.Xb,Ai(at)));Ka=select(Ka,at,(Zm > Co)|((Zm==Co)& Uc(Ka,at)));Co=max(Co,Zm);}}}return Il(select(Fb,Ka,Co==Ig(Co,A)),0u,A).xy;}

struct Yx{Vo:f32,Dn:bool,Tp:f32}

fn GT(Ij:u32,Dn:bool,Tp:f32)-> Yx{return Yx(log2(WM+log(f32(Ij))),Dn,select(0.0,Tp,Dn));}

fn UQ(Ya:Mj,Ul:Yx,A:u32)-> Eb{var Vo=Ul.Vo;var R:Aq;var UJ=QS(Ya,A)+ Ul.Tp;var Ei:Px;var JD=select(0u,4294967295u,Ul.Dn);var Bm=0u;var Ur=0u;var Qe=0u;var U=Kk(Ya.E,Ya.D);var Zc:Wn;var DA=true;loop{if A==0u{atomicExchange(&YB,0u);}if Ie(DA,A){if U.Bv&(U.Hb < U.Yb){Ei=IO(Ya,U.Hb,A);UJ+=select(0.0,Ei.Ra,U.Hb >= JD);JD=max(JD,U.Hb+16u);}Qe=GO(LM(UJ,A),Vo);U=OJ(U,Ax(Ei.LC,max(Ur,Qe)),A);Zc=Wn(A,0u,0u);}let Of=max(Ur,Qe);Zc=TP(Ya,U,Zc,Of);workgroupBarrier();let Dt=atomicLoad(&YB);for(var Bb=A;Bb < min(Dt,512u);Bb+=256u){R=PO(Ya,R,HJ(Ya,GK[Bb]),Of,A);}Bm=Ig(R.La,A);Ur=max(Ur,Bm);DA=Dt <= 512u;let SH=DA&(U.Hb >= U.Yb);if Ie(SH&((Ur >= Qe)|(Qe==1073741824u)),A){break;}if SH{Vo+=NM;R=Aq(Fb,0u,0u,0u);U=Kk(Ya.E,Ya.D);}}let JH=R.La==Bm;let AP=select(u32(!JH&(R.Za >= Bm)),2u,R.Fm >= Bm);var Ka=Il(select(Fb,R.at,JH),AP,A);if Ie(Ka.z!=0u,A){Ka=vec3(LP(Ya,R.at,Bm,Ka.z==2u,A),0u);}return Ka.xy;}

struct Di{Ta:vec4<u32>,Wb:vec4<u32>}

fn Ek(Gb:u32)-> u32{return(Gb+3u)/ 4u;}

fn Sr(Jb:u32,C:u32)-> u32{return Jb+C+(C&~(32u - 1u));}

fn TG(at:u32)-> vec4<u32>{return vec4(H[at],H[at+1u],H[at+2u],H[at+3u]);}

fn Vr(Jb:u32,Gb:u32,Oc:u32)-> vec4<u32>{return select(vec4(0u),TG(Sr(Jb,4u*Oc)),Mf < vec4(Gb - 4u*Oc));}

fn KI(Jb:u32,Gb:u32,Oc:u32)-> Di{return Di(TG(Sr(Jb,4u*Oc)+ 32u),Vr(Jb,Gb,Oc));}

fn Mv(Jb:u32,C:u32)-> Eb{let at=Sr(Jb,C);return Eb(H[at+32u],H[at]);}

fn KU(Oc:Di)-> vec4<u32>{return ~Oc.Ta >> vec4(12u);}

fn Vk(at:Eb,D:Sa)-> bool{return !Uc(at,D.Ja)& !Uc(D.P,at)&(at.x!=D.Rk);}

const Ft=32u/Nj;

const Un=1024u/2u;

var<workgroup> Cw:array<u32,Un>;

var<workgroup> OB:atomic<u32>;

alias Ml=array<vec4<u32>,16u/4u>;

fn Bx(Bc:u32,Yb:u32,Vl:u32)-> vec4<u32>{let at=Bc+min(vec4(Vl)+ Mf,vec4(Yb - 1u))* 256u;return vec4(H[at.x],H[at.y],H[at.z],H[at.w]);}

fn Hn(Bc:u32,Yb:u32,Vl:u32,A:u32)-> Ml{let R=Bc+A;return Ml(Bx(R,Yb,Vl),Bx(R,Yb,Vl+4u),Bx(R,Yb,Vl+8u),Bx(R,Yb,Vl+12u));}

fn Ax(Ze:Ml,Fj:u32)-> u32{let Xt=vec4(Fj);return Vh(Ze[0]>= Xt,0u)| Vh(Ze[1]>= Xt,4u)| Vh(Ze[2]>= Xt,8u)| Vh(Ze[3]>= Xt,12u);}

fn ZE(Kc:Ml,Ja:Eb,Vl:u32,A:u32)-> u32{var Ga=Ax(Kc,Wa(Ja));if Ja.x!=0u{let VL=(Ai(Ja)/ 32u+256u - A)/ 256u;Ga&=Ax(Kc,Wa(Ja)+ 1u)| Td(VL - min(Vl,VL));}return Ga;}

struct Jh{Jb:u32,Gb:u32,GD:u32,Hb:u32,Yb:u32,Bv:bool,Ga:u32,Ph:u32}

fn Kk(E:Ib,D:Sa)-> Jh{return Jh(D.Jb,0u,D.Gb,0u,E.Yb*D.Bg,true,0u,0u);}

fn OJ(U:Jh,Ga:u32,A:u32)-> Jh{var Ec=select(U.Ga,Ga&Td(U.Yb - U.Hb),U.Bv);if A==0u{atomicExchange(&OB,0u);}workgroupBarrier();if Ec!=0u{var Bb=atomicAdd(&OB,countOneBits(Ec));while((Ec!=0u)&(Bb < Un)){Cw[Bb]=(U.Hb+firstTrailingBit(Ec))* 256u+A;Ec&=Ec - 1u;Bb++;}}workgroupBarrier();let Dt=atomicLoad(&OB);let Qf=Dt <= Un;let Ph=Ek(U.GD)+ min(Dt,Un)* Ft;return Jh(U.Jb,U.GD,0u,U.Hb+select(0u,16u,Qf),U.Yb,Qf,Ec,Ph);}

fn Cl(U:Jh,E:Ib,Ja:Eb,A:u32)-> Jh{var Ga=0u;if U.Bv&(U.Hb < U.Yb){Ga=ZE(Hn(E.Kc,E.Yb,U.Hb,A),Ja,U.Hb,A);}return OJ(U,Ga,A);}

fn PJ(U:Jh,C:u32)-> u32{let Nd=C - Ek(U.Gb);return Cw[Nd/Ft]* 32u+Nd%Ft*Nj;}

fn Wk(U:Jh,A:u32)-> bool{return Ie(U.Hb >= U.Yb,A);}

const Nj=32u/2u;

struct Xi{F:u32,Bd:u32,Dc:Tc,Cb:Tc}

fn RK(E:Ib,F:u32)-> Xi{return Xi(F,Ct(E,F)& Td(Nj),Wf(E,F),Wf(E,F+8u));}

struct Aj{Ia:u32,La:u32,Ze:u32}

fn Zh(Ia:u32)-> Aj{let Hf=min(CJ(Nl(Ia,2147483648u)),Ll);let TH=Ia > 2147483648u;let Ze=select(2147483648u+min(Hf,Ll - 1u),Ll - Hf,TH);return Aj(Ia,select(0u,Hf,TH),Ze);}

fn Bp(Rb:Aj,Z:vec4<u32>)-> vec4<bool>{return Z - Rb.La <= vec4(Rb.Ze);}

fn JJ(Rb:Aj,Z:Tc,Ma:u32)-> u32{return Vh(Bp(Rb,Z.Dc),Ma)| Vh(Bp(Rb,Z.Cb),Ma+4u);}

fn Tw(group:Xi,Rb:Aj)-> u32{return(JJ(Rb,group.Dc,0u)| JJ(Rb,group.Cb,8u))& group.Bd;}

fn Al(M:i32,Lo:u32)-> i32{let Za=M >> 16u;return Za*i32(Lo >> 16u)+((Za*i32(Lo&65535u))>> 16u)+ i32(((u32(M)& 65535u)*(Lo >> 16u))>> 16u);}

fn Yv(Lo:Q)-> Q{let ZG=Gn(Kf(Lo,Jg));let Rs=Kf(Fb,Rg(Lo,ZG));let x=(Rs.y << 1u)& ~255u;var Xh=BN+Al(AN,x);Xh=CN+Al(Xh,x);Xh=DN+Al(Xh,x);Xh=EN+Al(Xh,x);Xh=FN+Al(Xh,x);Xh=GN+Al(Xh,x);Xh=HN+Al(Xh,x);let Jf=Ge(EB(Rs,u32(Xh)).yz,62u - 58u);return Q(Jf.x,Jf.y+(ZG <<(58u - 32u)));}

fn Yo(QV:u32,Ra:Q)-> Q{let Ve=Ue(QV);let Vf=EB(Ra,Ve.Zb);let Za=Q(Ge(Vf.xy,31u).x,Ge(Vf.yz,31u).x);let Ma=u32(-31 - Ve.Vb);let Ee=select(Ge(Za,Ma&63u),Fb,Ma > 63u);let CR=((Vf.x&~2147483648u)!= 0u)| any(Rg(Ee,Ma&63u)!= Za);return Mc(Ee,Q(u32(CR),0u));}

fn Oz(Fa:Oe,B:Rx,D:Sa,Bi:Eb,A:u32){let G=B.G;var Ha=Af(D.Zd.x,D.Zd.y&~16384u,D.mu,0u);if Wq(D.Zd){Ha.M=Ai(Bi);Ha.Fd|=256u;}if Aa(G.Na,128u|32768u){let Nb=Dg();let K=Sh(B.S);if Aa(G.Na,32768u){let Mb=Xm(Sq(G.Ta - B.Qd*12u,B.Qd));let Lb=K.Qa.O+Mb - K.Qa.Ed;let Sg=IW(G,K.L,Lb,Zs(Ha),A);Ha.Fd|=select(EW(G),Sg,Vj(Ha));storageBarrier();}if Aa(G.Na,128u)& !Nb&(A==0u){Ha.mu=K.Qa.mu;Ha=Lp(K,0u,Ha);MK(B.S,K,Ha);LK(B.S,K,Ha);Uz(Fa.Kb,B.Op,Ha);H[B.To]= Zs(Ha);WG(B.Bb,B.S,K,select(4294967295u,Ha.M,Vj(Ha)),Ha.Lb,Fa.Pa);}}if A==0u{Ex(G.Ha,Ha);}}

fn LO(Xa:u32)-> u32{let Ma=Xa%4u*8u;return(I[Xa/4u - 1u]>> Ma)|((I[Xa/4u]<< 1u)<<(31u - Ma));}

fn HP(L:Ae,Re:u32,Je:u32,J:u32)-> bool{return((I[L.Gj.N+Re]^ Je)>>(32u - 8u*min(J,4u)))== 0u;}

fn AW(L:Ae,Ye:u32,Bl:vec2<u32>,Re:u32,Tf:u32)-> bool{let J=min(Bl.y - Bl.x,Tf);var Fc=(J==Tf)| BH(Ye,Re - min(J,Re));for(var Tb=0u;Fc&(Tb < J);Tb+=4u){Fc=HP(L,Re - Tb,LO(Bl.y - Tb),J - Tb);}return Fc;}



fn KT(L:Ae,Ye:u32,F:u32,Yr:bool,A:u32)-> vec2<u32>{let Gj=L.Gj;let GI=L.JS;let Pb=Fx(L,F);let Qh=max(Pb.y - Pb.x,1u)- 1u;var Id=vec2(0u);for(var Nd=A;Nd < Gj.J+GI.J*Qh;Nd+=256u){var Re=Nd;var Qq=0u;if Nd >= Gj.J{Re=I[GI.N+(Nd - Gj.J)/ Qh];Qq=(Nd - Gj.J)% Qh+1u;}let Oh=IG(L,Re);let Tf=II(Oh);let O=select(0u,Tf,AW(L,Ye,vec2(Pb.x,Pb.y - Qq),Re,Tf));let MU=(((Qq << 12u)| O)<< 6u)|(~Oh&Td(6u));let Ee=vec2(0u,select(0u,MU,Yr&(O!=0u)));Id=max(Id,select(vec2(O,0u),Ee,Aa(Oh,256u)));}return Id;}

fn ZR(Ye:u32,F:u32)-> bool{let at=Ye+66u;let TR=any(vec2(H[at],H[at+1u])== vec2(F));let SR=any(vec4(H[at+2u],H[at+3u],H[at+4u],H[at+5u])== vec4(F));return TR|((H[Ye+65u]!= 0u)& !SR);}

fn EW(G:Ld)-> u32{var Sf=0u;if Aa(G.Na,262144u){Sf=H[Qv(G)+ 64u];}return Sf << 14u;}

fn IW(G:Ld,L:Ae,Lb:u32,F:u32,A:u32)-> u32{let Kb=L.Qn;let Cc=L.GL;let Ye=Qv(G);let Yr=Lb >= L.CB;var Yu=false;if Aa(G.Na,33554432u){Yu=ZR(Ye,F);}var Ng=0u;for(var C=A;C < L.ZJ.J;C+=256u){Ng=select(Ng,1u,I[L.ZJ.N+C]== F);}for(var C=A;Yr&(C < L.YJ);C+=256u){Ng=select(Ng,2u,H[Ye+73u+C]== F);}for(var C=A;C < Kb.J;C+=256u){Ng=select(Ng,3u,I[Kb.N+C]== F);}for(var Od=A;Yr&!Yu&(Od < Cc.J);Od+=256u){Ng=select(Ng,3u,(KA(Cc,Od)== F)& !BH(Ye+32u,Od));}if Aa(G.Na,134217728u){Ng=select(Ng,3u,CH(G,1u,F));}var R=vec2(0u);if Aa(G.Na,262144u)& !Yu{R=KT(L,Ye,F,Yr,A);}let Ka=Il(R,Ng,A);let Id=Ka.y >> 6u;let CX=(Id >> 12u)+(Id&Td(12u));let Pp=(CX << 6u)|(~Ka.y&Td(6u));let AJ=select(vec2(Ka.z,select(Ka.x,0u,Ka.z==3u)),vec2(3u,Pp),Ka.y!=0u);return(AJ.x << 11u)|(AJ.y << 14u)| select(0u,8192u,Yu);}

fn Qv(G:Ld)-> u32{return G.El+4u;}

fn BH(Ye:u32,C:u32)-> bool{return Aa(H[Ye+C/32u],1u <<(C%32u));}

fn DM(G:Ld)-> u32{return H[Qv(G)+ 72u];}

fn CH(G:Ld,PX:u32,F:u32)-> bool{return Aa(H[H[DM(G)+ PX]+ F/32u],1u <<(F%32u));}

fn Ak(C:u32)-> u32{return He[C];}

fn Wf(E:Ib,F:u32)-> Tc{let Gf=(E.N+E.Pa - 1u)/ 2u;let at=min(vec4((E.N+F)/ 2u)+ Mf,vec4(Gf));let Bc=vec4(He[at.x],He[at.y],He[at.z],He[at.w]);let Ob=vec4(Bc.yzw,He[min(at.w+1u,Gf)]);let Jn=select(Bc,(Bc >> vec4(16u))|(Ob << vec4(16u)),E.N%2u==1u);return Tc(Ts(Jn.xy),Ts(Jn.zw));}

const Vm=26u;

fn Ui(Z:u32)-> u32{return QX(Z);}

fn CJ(Hf:u32)-> u32{const Hq=127u - 15u;let Lc=Gr(min(Hf,(Hq+31u)<< 23u));let Io=min(Hq+1u - min(Lc.y,Hq+1u),31u);let XK=(Lc.x << 3u)>> Io;let HW=u32((XK << Io)!=(Lc.x << 3u));return((max(Lc.y,Hq+1u)-(Hq+1u))<< 26u)+(XK|HW);}

fn QX(V:u32)-> u32{let Hf=(V >> 16u)& 32767u;let RW=max(bitcast<u32>(f32(i32(Hf))),24u << 23u)-(24u << 23u);let TT=(Hf << 13u)+ select(112u << 23u,224u << 23u,Hf >= 31744u);return select(TT,RW,Hf < 1024u)|(V&2147483648u);}

const OD=1.0/f32(1u << 13u);

fn Qw(Z:vec4<u32>)-> vec4<f32>{return vec4(unpack2x16float(Z.x).y,unpack2x16float(Z.y).y,unpack2x16float(Z.z).y,unpack2x16float(Z.w).y);}

fn BC(E:Ib,F:u32)-> u32{return Ak(E.N+min(F,E.Pa - 1u));}

fn Wf(E:Ib,F:u32)-> Tc{let at=min(vec2((E.N+F)/ 4u)+ Mf.xy,vec2((E.N+E.Pa - 1u)/ 4u));return Tc(Zw[at.x],Zw[at.y]);}

fn Js(E:Ib,F:u32)-> vec4<u32>{let at=min(vec4(E.N+F)+ Mf,vec4(E.N+E.Pa - 1u));return vec4(Ak(at.x),Ak(at.y),Ak(at.z),Ak(at.w));}

fn Wf(E:Ib,F:u32)-> Tc{return Tc(Js(E,F),Js(E,F+4u));}

var<workgroup> TB:array<u32,32u+256u>;

var<workgroup> FI:array<u32,32u>;

fn ED(S:u32,O:u32,C:u32)-> u32{return Kj(S,min(C,max(O,1u)- 1u));}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];if id.x >= B.Mi{return;}var Nb=false;if A==0u{Nb=Dg();}let O=I[B.S+1u];let C=id.x*256u+A;let R=ED(B.S,O,C);let Pf=ED(B.S,O,C - 32u);let Gf=ED(B.S,O,O - 1u - A);TB[32u+A]= R;if A < 32u{TB[A]= Pf;FI[A]= Gf;}Tn(A);workgroupBarrier();var Ud=0u;for(var Cb=0u;Cb < B.PQ;Cb++){Ud+=u32((Ud==Cb)&(TB[32u - 1u+A - Cb]== FI[Cb]));}Ud=min(Ud,C);let NR=(Ud >= B.Fj)&(C < O);let Ka=Tv(select(0u,(Ud << 20u)| C,NR));if A==0u{H[B.Qj+id.x]= Ka;IB(Nb);}}



struct Yf{Fa:Oe,Ub:array<TM>}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let ZC=He[B.Lr+3u];let Lb=He[B.Lr+1u]- ZC;let R=Sh(B.S);let Ed=R.Qa.Ed;let Nb=Dg()| BA(He[1u],B.HQ);let Qf=!Nb&(Ed+Lb <= R.Qa.IF);var Nu=Lb;let N=select(0u,R.Pu.Lb,R.Pu.Us==B.Us);for(var C=N+A;Qf&(C < Lb);C+=256u){let In=He[B.Lr+88u+(ZC+C)/ 256u];let CD=In+(ZC+C)% 256u;let QB=SB(B.S,Ed+C);Nu=select(Nu,min(Nu,C),Mi[QB]!= Mh[CD]);Mi[QB]= Mh[CD];Mi[QB+256u]= Mh[CD+256u];}let Cg=Ed+~Ig(~Nu,A);storageBarrier();if !Nb&(A==0u){IB(Nb);I[B.S+0u]= select(5u,He[B.Lr+0u],Qf);if Qf{I[B.S+1u]= Ed+Lb;I[B.S+2u]= He[B.Lr+2u];I[B.S+5u+2u]= min(R.Gd.Cg,Cg);I[B.S+17u+0u]= min(R.Sb.Eh,Cg);I[B.S+20u]= min(R.UB,Cg);LW(B.S+15u,Ht(B.Us,Lb));}}}

struct TM{S:u32,Lr:u32,HQ:u32,Us:u32}

fn LW(at:u32,M:Ht){I[at+0u]= M.Us;I[at+1u]= M.Lb;}

var<workgroup> Pz:atomic<u32>;

var<workgroup> Qu:atomic<u32>;

var<workgroup> AF:array<u32,1024u>;

var<workgroup> Vq:atomic<u32>;

fn TW(E:Ib,D:Sa,X:Nf,B:Rx,A:u32){if A==0u{atomicExchange(&Pz,0u);atomicExchange(&Qu,0u);atomicExchange(&Vq,0u);}Eo(A);let Rb=Zh(Wa(X.La));var U=Kk(E,D);loop{U=Cl(U,E,X.La,A);for(var C=A;C < U.Ph;C+=256u){let group=Ql(U,E,C);for(var Ga=Bn(group,Rb);Ga!=0u;Ga&=Ga - 1u){let Sd=firstTrailingBit(Ga);let at=Cn(group,Sd);if Wa(at)== Wa(D.P){atomicMax(&Pz,at.x);}if Uc(X.Za,at){let Bb=atomicAdd(&Qu,1u);if Bb < B.k{Rn(B.Jb,Bb,at);}}else if !Uc(at,X.La){let Bb=atomicAdd(&Vq,1u);if Bb < 1024u{AF[Bb]= QQ(group,Sd);}atomicAdd(&Cj[Py(X,at)],1u);}}}if Wk(U,A){break;}}}

alias AE=array<Eb,1024u/256u>;

fn WW(N:Nf,Sf:AE,J:u32,Pa:u32,A:u32)-> Nf{var R=Sf;var X=N;X.Kb=J;while(Ie(X.Kb > 256u,A)){var Wb=vec2(0u);for(var C=0u;C*256u < J;C++){Wb=max(Wb,select(vec2(0u),vec2(Wa(R[C]),~Wa(R[C])),Dv(X,R[C])));}Wb=Il(Q(0u,Wb.x),Wb.y,A).yz;X=Mn(Se(X.La,Hc(~Wb.y,Pa - 1u)),Zk(X.Za,Hc(Wb.x,0u)),X.Eg);Eo(A);for(var C=0u;C*256u < J;C++){if Dv(X,R[C]){atomicAdd(&Cj[Py(X,R[C])],1u);}}workgroupBarrier();X=FB(X,SF(A),A);}return X;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let G=B.G;let E=Fk(Ca.Fa,G);if !Xj(Ca.Fa,G,E,A){return;}var D=Ix(G,A);let Qe=SQ(E,D,B.k,A);var X=Mn(Rf(Qe.x),Zk(Eb(4294967295u,Qe.y),D.P),Fb);var Qb=0u;var J=0u;loop{TW(E,D,X,B,A);Qb=atomicLoad(&Qu);J=atomicLoad(&Vq);let WH=Qb >= B.k;let VH=(Qb+J < B.k)& Uc(D.Ja,X.La);if Ie(!WH&!VH&(J <= 1024u),A){break;}X.Eg=Q(min(B.k - Qb,J),0u);let NT=FB(X,SF(A),A);if WH{X=Mn(Mc(X.Za,Jg),D.P,Fb);}else if VH{X=Mn(D.Ja,Kf(X.La,Jg),Fb);}else{X=NT;D.Ja=X.La;}storageBarrier();}let Gb=min(Qb+J,B.k);var Sf:AE;for(var C=0u;C*256u+A < J;C++){Sf[C]= IU(E,AF[C*256u+A]);}if A==0u{atomicExchange(&Vq,0u);}X.Eg=Q(Gb - Qb,0u);X=WW(X,Sf,J,E.Pa,A);for(var C=0u;C*256u+A < J;C++){if Uc(X.Za,Sf[C]){Rn(B.Jb,atomicAdd(&Qu,1u),Sf[C]);}else if Dv(X,Sf[C]){let Bb=atomicAdd(&Vq,1u);Ni[Bb/4u][Bb%4u]= Sf[C];}}Eo(A);J=X.Kb;let Nn=firstLeadingBit(max(J,2u)- 1u)+ 1u;let Bb=A&Td(Nn);let R=Ni[Bb/4u][Bb%4u];var ME=0u;for(var Dd=A >> Nn;Dd < J;Dd+=256u >> Nn){ME+=u32(Uc(R,Ni[Dd/4u][Dd%4u]));}atomicAdd(&Cj[Bb],ME);workgroupBarrier();let Te=Gb - X.Eg.x+atomicLoad(&Cj[A]);if(A < J)&(Te < B.k){Rn(B.Jb,Te,R);}D.P.x=atomicLoad(&Pz);D.Ja=Zk(X.La,D.P);Jp(G,Xu(D,B.Jb,Gb),A);}



struct Nf{La:vec2<u32>,Za:vec2<u32>,Eg:vec2<u32>,Ma:u32,Kb:u32}

struct Lf{J:u32,Vc:vec2<u32>}

var<workgroup> Ni:array<array<Q,4>,256u/4u>;

struct Gq{Qb:Q,Xf:Q}

fn Fv(Ba:Gq,Ma:u32,A:u32)-> Gq{let Od=(A >> Ma)% 4u;let group=((A >>(Ma+2u))<< Ma)|(A&Td(Ma));workgroupBarrier();Ni[group][Od]= Ba.Xf;workgroupBarrier();let Cc=Ni[group];let Dc=Mc(Cc[0],Cc[1]);let FU=select(Fb,select(Cc[0],Cc[2],Od > 1u),Od%2u==1u);let Qb=Mc(select(Fb,Dc,Od > 1u),FU);return Gq(Mc(Ba.Qb,Qb),Mc(Dc,Mc(Cc[2],Cc[3])));}

fn XB(M:Q,A:u32)-> Gq{let UT=Fv(Fv(Gq(Fb,M),0u,A),2u,A);return Fv(Fv(UT,4u,A),6u,A);}

fn Xu(D:Sa,Jb:u32,Gb:u32)-> Sa{var Zo=D;Zo.Jb=Jb;Zo.Gb=Gb;Zo.Bg=0u;return Zo;}

struct Lk{Hl:f32,XE:f32}

const Tx=f32(1u << 30u);

const Ox=1.0/16.0;

fn SA(Ia:u32)-> f32{return clamp(bitcast<f32>(Ro(max(Ia,8388609u))),-Tx,Tx);}

fn PE(Hl:u32,Wt:u32,Qy:f32)-> Lk{return Lk(SA(Hl),Qy/max(SA(Hl)- SA(Wt),1.0/Tx));}

fn Iv(Rc:Lk,Qy:f32)-> u32{return max(Yj(bitcast<u32>(Rc.Hl - Qy/Rc.XE)),8388609u);}

fn Au(Rc:Lk,XS:f32,Oa:bool){if Oa{atomicAdd(&Cj[min(u32((Rc.Hl - XS)* Rc.XE),256u - 1u)],1u);}}

fn Cz(Rc:Lk,Cm:vec4<f32>,Oa:vec4<bool>){Au(Rc,Cm.x,Oa.x);Au(Rc,Cm.y,Oa.y);Au(Rc,Cm.z,Oa.z);Au(Rc,Cm.w,Oa.w);}

fn Fo(Rc:Lk,Wb:vec4<u32>,Oa:vec4<bool>){Cz(Rc,AI(Wb),Oa);}

fn WE(k:u32,A:u32)-> u32{workgroupBarrier();let J=atomicLoad(&Cj[A]);Tn(A);let Ba=XB(Q(J,0u),A);let Pd=Tv(select(0u,A,(Ba.Qb.x < k)&(Ba.Qb.x+J >= k)));return select(Pd,256u,Ba.Xf.x < k);}

fn SO(Rc:Lk,Kc:Ml,Yb:u32,Fj:u32){let Ga=Ax(Kc,Fj)& Td(Yb);Fo(Rc,Kc[0],Hg(Ga,0u));Fo(Rc,Kc[1],Hg(Ga,4u));Fo(Rc,Kc[2],Hg(Ga,8u));Fo(Rc,Kc[3],Hg(Ga,12u));}

fn FQ(E:Ib,D:Sa,k:u32,A:u32)-> u32{var Kc=Hn(E.Kc,E.Yb,0u,A);let R=SC(Kc);let Fj=min(~Ig(select(0u,~R,R!=0u),A),Wa(D.P));let Rc=PE(Wa(D.P),Fj,f32(256u/2u));let Wt=Iv(Rc,f32(256u));Eo(A);for(var Hb=0u;Hb < D.Bg*E.Yb;Hb+=16u){if Hb!=0u{Kc=Hn(E.Kc,E.Yb,Hb,A);}SO(Rc,Kc,E.Yb - Hb,Wt);}for(var C=A;C < Ek(D.Gb);C+=256u){let Wb=Vr(D.Jb,D.Gb,C);Fo(Rc,Wb,Wb >= vec4(Wt));}return Iv(Rc,f32(WE(k,A))+ 1.0+Ox);}

fn QF(Rc:Lk,Rb:Aj,Z:Tc){Cz(Rc,Qw(Z.Dc),Bp(Rb,Z.Dc));Cz(Rc,Qw(Z.Cb),Bp(Rb,Z.Cb));}

fn QO(Rc:Lk,Rb:Aj,Ee:Xi){var group=Ee;if group.F==4294967295u{Fo(Rc,group.Dc.Dc,group.Dc.Dc >= vec4(Rb.Ia));}else{if group.Bd!=Td(Nj){group.Dc=Fh(group.Dc,group.Bd);group.Cb=Fh(group.Cb,group.Bd >> 8u);}QF(Rc,Rb,group.Dc);QF(Rc,Rb,group.Cb);}}

fn SQ(E:Ib,D:Sa,k:u32,A:u32)-> vec2<u32>{let Ja=FQ(E,D,k,A);let Rc=PE(Wa(D.P),Ja,f32(256u));let Rb=Zh(Ja);Eo(A);var U=Kk(E,D);loop{U=Cl(U,E,Rf(Ja),A);for(var C=A;C < U.Ph;C+=256u){QO(Rc,Rb,Ql(U,E,C));}if Wk(U,A){break;}}let Pd=WE(k,A);let La=select(Iv(Rc,f32(Pd)+ 1.0+Ox),8388609u,Pd==256u);return min(vec2(La,max(La,Iv(Rc,f32(Pd)- Ox))),vec2(Wa(D.P)));}

fn SC(Ze:Ml)-> u32{return Wr(max(max(Ze[0],Ze[1]),max(Ze[2],Ze[3])));}

fn Ql(U:Jh,E:Ib,C:u32)-> Xi{var group:Xi;if C < Ek(U.Gb){group=NS(U.Jb,U.Gb,C);}else{group=RK(E,PJ(U,C));}return group;}

const LD=countTrailingZeros(256u);

var<workgroup> Cj:array<atomic<u32>,256u>;

var<workgroup> Tl:array<atomic<u32>,4>;

fn Mn(La:Q,Za:Q,Eg:Q)-> Nf{let Ma=max(64u - Gn(Kf(Za,La)),LD)- LD;return Nf(La,Za,Eg,Ma,4294967295u);}

fn Dv(X:Nf,Uh:Q)-> bool{return !Uc(Uh,X.La)& !Uc(X.Za,Uh);}

fn Py(X:Nf,Uh:Q)-> u32{return Ge(Kf(X.Za,Uh),X.Ma).x;}

fn FB(X:Nf,Pd:Lf,A:u32)-> Nf{let Ba=XB(Pd.Vc,A);if Uc(Ba.Qb,X.Eg)& !Uc(Mc(Ba.Qb,Pd.Vc),X.Eg){atomicExchange(&Tl[0],Ba.Qb.x);atomicExchange(&Tl[1],Ba.Qb.y);atomicExchange(&Tl[2],A);atomicExchange(&Tl[3],Pd.J);}workgroupBarrier();var Ob=X;Ob.Kb=0u;Ob.Eg=Kf(X.Eg,Ba.Xf);if !Uc(Ba.Xf,X.Eg){let Za=Kf(X.Za,Rg(Q(atomicLoad(&Tl[2]),0u),X.Ma));let Jx=Zk(Kf(Za,X.La),Kf(Rg(Jg,X.Ma),Jg));let Qb=Q(atomicLoad(&Tl[0]),atomicLoad(&Tl[1]));Ob=Mn(Kf(Za,Jx),Za,Kf(X.Eg,Qb));Ob.Kb=atomicLoad(&Tl[3]);}return Ob;}

fn Eo(A:u32){atomicExchange(&Cj[A],0u);workgroupBarrier();}

fn SF(A:u32)-> Lf{let J=atomicLoad(&Cj[A]);return Lf(J,Q(J,0u));}

fn Rn(Jb:u32,C:u32,R:Eb){let at=Sr(Jb,C);H[at+32u]= R.x;H[at]= R.y;}

fn NS(Jb:u32,Gb:u32,C:u32)-> Xi{return Xi(4294967295u,Sr(Jb,4u*C)+ 32u,Tc(Vr(Jb,Gb,C),vec4(0u)),Tc());}

fn Bn(group:Xi,Rb:Aj)-> u32{var Ga:u32;if group.F==4294967295u{Ga=Vh(group.Dc.Dc >= vec4(Rb.Ia),0u);}else{Ga=Tw(group,Rb);}return Ga;}

fn Cn(group:Xi,Sd:u32)-> Eb{var at:Eb;if group.F==4294967295u{at=Eb(H[group.Bd+Sd],Ok(group.Dc.Dc,Sd));}else{let Dc=select(group.Dc.Dc,group.Cb.Dc,Aa(Sd,8u));let Cb=select(group.Dc.Cb,group.Cb.Cb,Aa(Sd,8u));at=Hc(Yj(Ui(Ok(select(Dc,Cb,Aa(Sd,4u)),Sd))),group.F+Sd);}return at;}

fn QQ(group:Xi,Sd:u32)-> u32{return select(group.F,2147483648u|group.Bd,group.F==4294967295u)+ Sd;}

fn IU(E:Ib,Id:u32)-> Eb{var at=Hc(Im(E,Id),Id);if Id >= 2147483648u{at=Eb(H[Id - 2147483648u],H[Id - 2147483648u - 32u]);}return at;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let D=Ix(B.G,A);Oz(Ca.Fa,B,D,D.P,A);}

var<workgroup> Uo:atomic<u32>;

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let G=B.G;let E=Fk(Ca.Fa,G);if !Xj(Ca.Fa,G,E,A){return;}let D=Lv(G.AA);if A==0u{atomicExchange(&Uo,0u);}let Rb=Zh(Wa(D.Ja));var U=Kk(E,D);loop{U=Cl(U,E,D.Ja,A);for(var C=A;C < U.Ph;C+=256u){let group=Ql(U,E,C);for(var Ga=Bn(group,Rb);Ga!=0u;Ga&=Ga - 1u){let at=Cn(group,firstTrailingBit(Ga));if Vk(at,D){Rn(B.Jb,min(atomicAdd(&Uo,1u),B.k - 1u),at);}}}if Wk(U,A){break;}}Jp(G,Xu(D,B.Jb,min(atomicLoad(&Uo),B.k)),A);}

const Un=1024u;

struct Yf{Fa:Oe,Ub:array<KN>}

fn TN(Y:Pc,Oc:Di,Oa:vec4<bool>)-> Pc{var Iu=Y;for(var Ga=Vh(Oa,0u);Ga!=0u;Ga&=Ga - 1u){let at=IS(Oc,firstTrailingBit(Ga));Iu=Pc(0u,Se(Iu.Ba,at),Se(Iu.Yd,~at));}return Iu;}

fn UN(Pf:Pc,Rm:Lq,Vv:u32,Wb:vec4<u32>,Oa:vec4<bool>)-> Pc{var Y=Pf;for(var Ga=Vh(Oa,0u);Ga!=0u;Ga&=Ga - 1u){let Fg=BW(Rm,Ok(Wb,firstTrailingBit(Ga)));Y.Ba=Mc(Y.Ba,select(CW(Fg,Vv),Q(Fg,0u),Vv==4294967295u));Y.J++;}return Y;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let G=B.G;let E=Fk(Ca.Fa,G);if !Xj(Ca.Fa,G,E,A){return;}let Nc=B.Nc;UP(A);var D=Bs(G,A);let Ac=D.Ac;let W=Lm(D);var Rm:Lq;if Nc==1u{D=Tj(D,Rf(W.Jd));}else if Nc!=2u{D.Ja=Se(D.Ja,Rf(min(Ac.Dm,Wa(D.P)+ 1u)));Rm=AL(Wa(D.P),Ac.Dm);D.Bg&=u32(Ac.Dm!=4294967295u);}var Y:Pc;let N=id.x*256u+A;let Ti=Ca.Fa.Lc*256u;let BS=(Nc==1u)|(Nc==2u);let HR=!Aa(D.Zd.y,512u);if BS&HR&!Aa(G.Na,1024u)&(D.Bg!=0u){Y=LX(E,W,N,Ti,Nc==2u);D.Bg=0u;}let PA=Ek(D.Gb);for(var C=N;C < PA+D.Bg*Ek(E.Pa);C+=Ti){let F=4u*(C - PA);var Oc:Di;if C < PA{Oc=KI(D.Jb,D.Gb,C);}else if H[E.Kc+F/32u]>= Wa(D.Ja){Oc=FV(E,F);}else{continue;}let Xe=DO(Oc,D);if !any(Xe){continue;}if(Nc==4u)|(Nc==5u){Y=UN(Y,Rm,select(4294967295u,Ac.Ef,Nc==5u),Oc.Wb,Xe);continue;}if Nc==3u{Y=TN(Y,Oc,Xe&(Oc.Ta!=vec4(Ac.Rk)));}else{Y=KE(Y,select(vec4(1073741824u),YO(W,Oc.Wb),Xe),Nc==2u);Y.J+=Qp(vec4<u32>(Xe));}}Y=XH(Nc,Y,A);if A==0u{PW(G.Y+id.x*5u,Y);}}















struct Ih{C:u32,M:u32,MC:u32,YW:u32,Xy:u32}

struct KN{G:Ld,Nc:u32,Jc:Ih}

struct Pc{J:u32,Ba:vec2<u32>,Yd:vec2<u32>}



fn PW(at:u32,M:Pc){H[at+0u]= M.J;H[at+1u]= M.Ba.x;H[at+2u]= M.Ba.y;H[at+3u]= M.Yd.x;H[at+4u]= M.Yd.y;}

fn Js(E:Ib,F:u32)-> vec4<u32>{let at=min(vec3((E.N+F)/ 2u)+ Mf.xyz,vec3((E.N+E.Pa - 1u)/ 2u));let Bc=vec3(Ak(at.x),Ak(at.y),Ak(at.z));return Ts(select(Bc.xy,(Bc.xy >> vec2(16u))|(Bc.yz << vec2(16u)),E.N%2u==1u));}

fn BB(Ad:vec4<u32>)-> u32{return min(min(Ad.x,Ad.y),min(Ad.z,Ad.w));}

fn Qp(Ad:vec4<u32>)-> u32{return Ad.x+Ad.y+Ad.z+Ad.w;}

var<workgroup> EL:array<u32,256u>;

fn UP(A:u32){EL[A]= CK(A);workgroupBarrier();}

fn Iw(Da:u32)-> Q{return HM(XJ(EL[DL(Da)],Da));}

fn KV(Z:vec4<u32>,Ma:i32)-> vec4<u32>{const OM=Ll >>(Vm+1u);let Yk=Z&vec4(~2147483648u);let GG=max(Yk >> vec4(Vm),vec4(1u))- 1u;let UV=Yk -(GG << vec4(Vm));let Ec=vec4<i32>(GG)+(Ma+1 - i32(OM+Vm));let Si=(UV << vec4<u32>(clamp(Ec,vec4(0),vec4(31))))>> vec4<u32>(clamp(-Ec,vec4(0),vec4(31)));return select(Si,0u - Si,Z >= vec4(2147483648u));}

fn Xv(W:Fe,Si:u32,Yl:bool)-> u32{return select(1073741824u,u32(Al(i32(min(W.NG - Si,~2147483648u)),W.Ua.Zb)),Yl);}

fn LX(E:Ib,W:Fe,N:u32,Ti:u32,Lx:bool)-> Pc{let Jd=Zh(W.Jd);var Y:Pc;for(var F=4u*N;F < E.Pa;F+=4u*Ti){var Z=Js(E,F);if(E.ZL==0u)|(F+4u > E.Pa){Z=select(vec4(Yi),Z,Hg(Ct(E,F),0u));}let Yl=Bp(Jd,Z);let Si=KV(Z,W.Ma);let Da=vec4(Xv(W,Si.x,Yl.x),Xv(W,Si.y,Yl.y),Xv(W,Si.z,Yl.z),Xv(W,Si.w,Yl.w));Y=KE(Y,Da,Lx);if Lx{Y.J+=Qp(vec4<u32>(Z!=vec4(Yi)));}}return Y;}

fn LS(Vd:vec4<u32>,Da:vec4<u32>)-> Q{const Tm=vec4(16u);const Cq=vec4(65535u);let Ck=(Vd >> Tm)*(Da&Cq)+(((Vd&Cq)*(Da&Cq))>> Tm);let Dd=(Vd&Cq)*(Da >> Tm)+(Ck&Cq);let Za=Qp((Vd >> Tm)*(Da >> Tm)+(Ck >> Tm)+(Dd >> Tm));let Jf=Qp(Dd&vec4(65280u))>>(24u - 16u);return Mc(Rg(Q(Za,0u),32u - 24u),Q(Jf,0u));}

fn KE(Pf:Pc,Da:vec4<u32>,Lx:bool)-> Pc{var Y=Pf;let Vd=array(Iw(Da.x),Iw(Da.y),Iw(Da.z),Iw(Da.w));Y.Ba=Mc(Mc(Y.Ba,Mc(Vd[0],Vd[1])),Mc(Vd[2],Vd[3]));if Lx{Y.Yd=Mc(Y.Yd,LS(vec4(Vd[0].x,Vd[1].x,Vd[2].x,Vd[3].x),Da));let Mr=vec4(Vd[0].y,Vd[1].y,Vd[2].y,Vd[3].y);if any(Mr!=vec4(0u)){let Dc=Mc(Th(Mr.x,Da.x),Th(Mr.y,Da.y));let Cb=Mc(Th(Mr.z,Da.z),Th(Mr.w,Da.w));Y.Yd=Mc(Y.Yd,Rg(Mc(Dc,Cb),32u - 24u));}}return Y;}

fn Lm(D:Sa)-> Fe{return SK(Wa(D.P),D.Ua);}

fn SK(P:u32,Ua:Ea)-> Fe{return JC(P,Ua,Tr(P,DJ(Ua)));}

fn YO(W:Fe,Wb:vec4<u32>)-> vec4<u32>{return vec4(Yg(W,Wb.x),Yg(W,Wb.y),Yg(W,Wb.z),Yg(W,Wb.w));}

struct Lq{P:u32,Ma:i32}

fn AL(P:u32,Ki:u32)-> Lq{let Ze=Wh(Ue(P),Ue(Ki));return Lq(P,select(-1 - Ze.Vb,0,Ze.Zb==0u));}

fn BW(Rm:Lq,Ia:u32)-> u32{return Ln(Rm.P,Rm.Ma)- Ln(Ia,Rm.Ma);}

fn CW(Fg:u32,Vv:u32)-> Q{let WF=Nl(Fg,Vv);return Ge(Th(WF,WF),19u);}

fn FV(E:Ib,F:u32)-> Di{let HA=Hg(Ct(E,F),0u);let Z=Js(E,F);let Wb=vec4(Yj(Ui(Z.x)),Yj(Ui(Z.y)),Yj(Ui(Z.z)),Yj(Ui(Z.w)));let Ta=vec4(Hc(0u,F).x)-(Mf << vec4(12u));return Di(Ta,select(vec4(0u),Wb,HA));}

fn IS(Oc:Di,Sd:u32)-> Eb{return Eb(Ok(Oc.Ta,Sd),Ok(Oc.Wb,Sd));}

fn Nw(Oc:Di,Ja:Eb)-> vec4<bool>{return Oc.Wb >= select(vec4(Ja.y),vec4(Ja.y+1u),Oc.Ta < vec4(Ja.x));}

fn DK(Oc:Di,at:Eb)-> vec4<bool>{return Oc.Wb >= select(vec4(at.y),vec4(at.y+1u),Oc.Ta <= vec4(at.x));}

fn DO(Oc:Di,D:Sa)-> vec4<bool>{let Jy=Oc.Wb - Wa(D.Ja);let Ze=Wa(D.P)- Wa(D.Ja);var Xe=Jy < vec4(Ze);if(BB(min(Jy,Jy^vec4(Ze)))== 0u)|(D.Rk!=4294967295u)| Uc(D.P,D.Ja){Xe=Nw(Oc,D.Ja)& !DK(Oc,D.P)&(Oc.Ta!=vec4(D.Rk));}return Xe;}

fn XH(Nc:u32,R:Pc,A:u32)-> Pc{var Y:Pc;if Nc==3u{Y.Ba=Il(R.Ba,0u,A).xy;Y.Yd=Il(R.Yd,0u,A).xy;}else if Nc!=0u{Y.Ba=Jl(R.Ba,A);if Nc!=1u{Y.Yd=Jl(R.Yd,A);Y.J=Jl(Q(R.J,0u),A).x;}}return Y;}

struct Yf{Fa:Oe,Ub:array<Dy>}

alias Vg=vec3<u32>;

var<workgroup> Ar:array<Vg,256u>;

var<workgroup> Bz:atomic<u32>;

var<workgroup> Lw:array<Vg,256u>;

fn IA(a:Vg,b:Vg)-> bool{return(a.z < b.z)|((a.z==b.z)& Uc(a.xy,b.xy));}

fn TE(a:Vg,b:Vg)-> Vg{return select(a,b,IA(a,b));}

fn Yy(E:Ib,D:Sa,Xb:Kd,Of:Vg,A:u32)-> Vg{let W=Lm(D);let Rb=Zh(Wa(D.Ja));var Pj:Vg;var We=vec2(4294967295u,0u);var U=Kk(E,D);loop{U=Cl(U,E,D.Ja,A);for(var C=A;C < U.Ph;C+=256u){let group=Ql(U,E,C);for(var Ga=Bn(group,Rb);Ga!=0u;Ga&=Ga - 1u){let at=Cn(group,firstTrailingBit(Ga));let Gc=Ai(at)/ 32u;if Gc!=We.x{We=vec2(Gc,HB(Ep(Xb,0u+Gc).y));}let Wc=Yg(W,Wa(at));if Vk(at,D)&(Kp(Wc,We.y)>= max(Of.z,Pj.z)){let Az=Vg(at,Kp(Wc,XL(Xb,Ai(at))));if !IA(Az,Of){let Bb=atomicAdd(&Bz,1u);if Bb < 256u{Ar[Bb]= Az;}else{Pj=TE(Pj,Az);}}}}}if Wk(U,A){break;}}return Pj;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let G=B.G;let E=Fk(Ca.Fa,G);if !Xj(Ca.Fa,G,E,A){return;}let D=Lv(G.AA);var Of:Vg;loop{Ar[A]= Vg();Lw[A]= Vg();if A==0u{atomicExchange(&Bz,0u);}let Pj=Yy(E,D,Bw(G),Of,A);let R=TE(Ar[A],Pj);let J=atomicLoad(&Bz);Ar[A]= R;workgroupBarrier();var Te=0u;for(var Dd=0u;Dd < min(J,256u);Dd++){Te+=u32(IA(R,Ar[Dd]));}if A < J{Lw[Te]= R;}workgroupBarrier();Of=Lw[B.Hl - 1u];if Ie(J <= 256u,A){break;}}if A < B.Hl{let at=Lw[A].xy;H[B.Jb+A]= select(4294967295u,Ai(at),Wa(at)!= 0u);}}

struct Dy{G:Ld,Uk:u32,Jb:u32,Hl:u32,QG:u32,F:u32}

fn JT(B:Vn,K:Ic,Ma:u32,Sm:u32)-> u32{let O=K.Qa.O;let Gd=K.Gd;let Cf=O - Gd.D;let Ty=select(0u,Sm - min(Sm,Gd.Km),Ma < Gd.D);let CS=(Ma < Gd.D)&(Gd.Km==0u);let Dk=min(min(O - Ma,K.L.VA),select(4294967295u,Cf+Ty,CS));var Ud=select(1u,max(Ty,1u),Cf==0u);var Rd=true;while(Rd){Ud+=select(0u,Ty,Ud==Cf);Rd=Ud < Dk;if Rd{let J=min(select(Dk,min(Cf,Dk),Ud < Cf)- Ud,4u);let Zg=O - 1u - Ud - min(Mf,vec4(J - 1u));let Go=Vh(WC(B.S,Zg)!= WC(B.S,Zg - Ma),0u);Ud+=min(firstTrailingBit(Go),J);Rd=Go==0u;}}return min(Ud,Dk);}

fn Up(B:Vn,O:u32,Cb:u32)-> u32{return Kj(B.S,O - min(Cb,O));}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let K=Sh(B.S);let O=K.Qa.O;let Ik=vec4(id.x*1024u+4u*A+1u)+ Mf;let IM=min(K.L.YA,O+B.Xk);if Dg()|(Ik.x > IM){return;}let at=B.Va.Fc+Ik - 1u;let Sm=vec4(atomicLoad(&Oa[at.x]),atomicLoad(&Oa[at.y]),atomicLoad(&Oa[at.z]),atomicLoad(&Oa[at.w]));let Qb=vec4(Up(B,O,Ik.x+1u),Up(B,O,Ik.y+1u),Up(B,O,Ik.z+1u),Up(B,O,Ik.w+1u));let Pu=vec4(Up(B,O,Ik.x),Qb.xyz);let ZF=(Qb==vec4(Up(B,O,1u)))&(Ik < vec4(O));let DT=(K.L.GB==1u)|(K.L.Gu==0u);let Su=(ZF|(Sm!=vec4(0u))| vec4(DT))&(Ik <= vec4(IM));var XA=vec2(4294967295u,0u);for(var Jv=Vh(Su,0u);Jv!=0u;Jv&=Jv - 1u){let Sd=firstTrailingBit(Jv);let Ma=Ik.x+Sd;var Ud=0u;if Aa(Vh(ZF,0u),1u << Sd){Ud=JT(B,K,Ma,Ok(Sm,Sd));}atomicStore(&Oa[at.x+Sd],Ud);let Lg=vec2(Ok(Pu,Sd),OK(K.L,O,Ma,Ud));if(B.Hi==0u)&(Ma <= O)&(Lg.y > select(0u,XA.y,Lg.x==XA.x)){WA(B,Ca.Fa.Pa,0u,Lg.x,Lg.y);XA=Lg;}}}



fn QI(W:Fe,Ia:u32,Xf:Ea)-> u32{return Ro(select(TA(W,Ia,Xf),0u,Ia==0u));}

fn NV(B:Dy,E:Ib)-> Eb{let F=select(B.F,H[B.G.Ta+3u],Aa(B.G.Na,8u));return Hc(Im(E,F),F);}

fn MI(B:Dy,at:Eb,Da:u32){if Aa(B.G.Na,16384u){H[B.Jb+Ai(at)]= Da;}else{NW(B.Jb+atomicAdd(&Uo,1u)* 3u,ZD(at,Da));}}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let G=B.G;let E=Fk(Ca.Fa,G);if !Xj(Ca.Fa,G,E,A){return;}let Vw=NV(B,E);var D=Bs(G,A);let W=Lm(D);var Y:Pc;if Aa(G.Na,4096u){Y.Ba=OU(G,W,A);}else{Y=YI(Ca.Fa,G,select(1u,2u,Aa(G.Na,67108864u)),A);}let Xf=Wo(Y.Ba);if Aa(G.Na,67108864u)&(A==0u){H[B.Uk+4u]= Ro(Kn(Ch(Gz(Y.Ba,Y.Yd),Vx)));}if A==0u{atomicExchange(&Uo,0u);}var Fi=D.Bi;var Dr=Aa(G.Na,8388608u);if Dr{Fi=Vw;}else if !Aa(G.Na,1u){let Ha=PI(G.Ha);Dr=Vj(Ha);if Aa(G.Na,4096u){Fi=Hc(Im(E,Zs(Ha)),Zs(Ha));}}if !Dr{D=Xu(D,D.Jb,0u);}var Gb=D;if B.QG!=4294967295u{Gb=Lv(B.QG);}var So=select(Gb.Ja,Mc(D.P,Jg),(B.Hl==0u)| !Dr);workgroupBarrier();let J=select(0u,Gb.Gb,Gb.Bg==0u);for(var C=A;C < J+2u;C+=256u){var at=select(Fi,Vw,C > J);if C < J{at=Mv(Gb.Jb,C);}let Da=QI(W,Wa(at),Xf);if C >= J{H[B.Uk+select(0u,2u,C > J)]= Da;}else if Vk(at,D)& !Uc(at,So){MI(B,at,Da);}}So=select(So,Mc(D.P,Jg),Gb.Bg==0u);let EI=select(So,Se(Fi,D.Ja),Dr&Aa(G.Na,8192u));let Gf=Zk(So,EI);let Rb=Zh(Wa(Gf));var Te=0u;var U=Kk(E,D);loop{U=Cl(U,E,Gf,A);for(var C=A;C < U.Ph;C+=256u){let group=Ql(U,E,C);for(var Ga=Bn(group,Rb);Ga!=0u;Ga&=Ga - 1u){let at=Cn(group,firstTrailingBit(Ga));let Xe=Vk(at,D);Te+=u32(Xe&!Uc(at,EI));if Xe&!Uc(at,So){MI(B,at,QI(W,Wa(at),Xf));}}}if Wk(U,A){break;}}Te=Jl(Q(Te,0u),A).x;if A==0u{H[B.Uk+1u]= Te+u32(Wa(Fi)== 0u);H[B.Uk+3u]= u32(all(Vw==D.P));H[B.Uk+5u]= atomicLoad(&Uo);if Aa(G.Na,1u){Ex(G.Ha,Af(0u,D.Zd.y&~255u,0u,0u));}}}















fn WS(at:u32)-> Pc{return Pc(H[at+0u],vec2<u32>(H[at+1u],H[at+2u]),vec2<u32>(H[at+3u],H[at+4u]));}













struct ZD{Hc:vec2<u32>,TA:u32}



fn NW(at:u32,M:ZD){H[at+0u]= M.Hc.x;H[at+1u]= M.Hc.y;H[at+2u]= M.TA;}

fn ML(W:Fe,Ia:u32,Xf:Ea)-> Ea{return Jm(Ch(Wh(Ue(W.P),Ue(Ia)),W.Ua),Xf);}

fn TA(W:Fe,Ia:u32,Xf:Ea)-> u32{return Kn(Ch(EC(ML(W,Ia,Xf)),Vx));}

const Vx=Ea(2977044472u,-32,0u);

fn Kn(a:Ea)-> u32{return JK(a,false);}

fn Eu(Pk:vec2<u32>,Cr:u32)-> vec2<u32>{let CI=Cr - Pk.y;let Qf=Pk.y >= CI;return vec2(Pk.x*2u+u32(Qf),select(Pk.y*2u,Pk.y - CI,Qf));}

fn Du(Pk:vec2<u32>,d:u32)-> vec2<u32>{return Eu(Eu(Eu(Eu(Pk,d),d),d),d);}

fn YF(Pk:vec2<u32>,d:u32)-> vec2<u32>{return Du(Du(Du(Du(Pk,d),d),d),d);}

fn ZO(XU:u32,d:u32)-> vec2<u32>{return YF(YF(vec2(0u,XU),d),d);}

fn Hp(a:Ea,b:Ea)-> Ea{let Ee=u32(a.Zb >= b.Zb);let Xa=ZO(a.Zb - Ee*b.Zb,b.Zb);let ZB=Q((Xa.x << 1u)| u32(Xa.y!=0u),(Ee << 1u)|(Xa.x >> 31u));return Dl(Qg(ZB,a.Vb - b.Vb - 33),a.De!=b.De);}



fn OU(G:Ld,W:Fe,A:u32)-> Q{var Ra=Fb;if A < G.Gk{let P=Wa(QA(G.Qj+A*4u).P);let Za=Rg(Q(H[G.Y+2u*A],0u),12u);let Ba=Mc(Za,Q(H[G.Y+2u*A+1u]- Za.x,0u));let Lc=Lu(Yg(W,P));let Vf=EB(Ba,Lc.x);const ND=2u*30u - 43u;Ra=Ge(Q(Ge(Vf.xy,ND).x,Ge(Vf.yz,ND).x),min(Lc.y,63u));}return Jl(Ra,A);}

fn Ls(M:Ea)-> Ea{let We=M.Vb+32;let Ee=Dl(Gp(u32(abs(We))),We < 0);return Wh(Ee,Qg(Yv(Q(0u,M.Zb)),-i32(58u)));}

fn YI(Fa:Oe,G:Ld,Nc:u32,A:u32)-> Pc{var R:Pc;if A < Fa.Lc{R=WS(G.Y+A*5u);}return XH(Nc,R,A);}

fn XI(Ra:Q,Yd:Q)-> Ea{return Hp(Qg(Yd,0),Qg(Ra,0));}

fn Wo(Ra:Q)-> Ea{return Ls(Qg(Ra,-i32(43u)));}

fn Gz(Ra:Q,Yd:Q)-> Ea{return Jm(Wo(Ra),XI(Ra,Yd));}

struct Yf{Fa:Oe,Ub:array<NN>}

@group(1)@binding(0)var<storage,read_write> NJ:array<u32>;

@group(1)@binding(1)var<storage,read_write> OT:array<u32>;

@group(1)@binding(2)var<storage,read_write> OF:u32;

@compute @workgroup_size(256u)fn main(@builtin(global_invocation_id)id:vec3<u32>){let B=Ca.Ub[0];let Pf=OF;if(Pf!=0u)&(Pf!=Mm){return;}for(var V=id.x;V < B.J;V+=B.ZW){OT[V]= NJ[V];}if id.x==1u{OF=Mm;if B.YR!=0u{NJ[1u]= Mm;}}}

struct NN{J:u32,ZW:u32,YR:u32}

struct Yf{Fa:Oe,Ub:array<ON>}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];if A < 5u{Mh[B.N+A]= I[B.S+A];}let Bc=min((I[B.S+1u]+ 256u - 1u)/ 256u,B.Mi)* 512u;for(var V=A;V < Bc;V+=256u){let In=I[B.S+88u+V/512u];Mh[B.N+5u+V]= Mi[In+V%512u];}}



struct ON{S:u32,N:u32,Mi:u32}



struct Yf{Fa:Oe,Ub:array<Ug>}

const Yp=32u/8u;

var<workgroup> KJ:array<array<u32,Yp>,256u>;

fn ZA(Ad:vec4<i32>)-> i32{return max(max(Ad.x,Ad.y),max(Ad.z,Ad.w));}

fn Xw(Z:Tc)-> i32{return ZA(max(vec4<i32>(Z.Dc),vec4<i32>(Z.Cb)));}

fn WK(a:Tc,b:Tc,c:Tc,d:Tc)-> vec4<i32>{return vec4(Xw(a),Xw(b),Xw(c),Xw(d));}

fn Hx(Z:Tc)-> u32{return BB(min(Z.Dc,Z.Cb));}

fn AM(a:Tc,b:Tc)-> u32{return Wr(max(max(a.Dc,a.Cb),max(b.Dc,b.Cb)));}

fn Mo(VK:i32,GX:u32)-> u32{return select(GX,u32(VK),VK >= 0);}

fn Zr(Hj:u32)-> u32{return Nm(Hj/Yp)>>(Hj%Yp*8u);}

fn Ps(Hj:u32,Z:u32){KJ[Hj/Yp][Hj%Yp]= Z;}

fn LV(E:Ib,N:u32,A:u32)-> u32{var Xg=0u;for(var Hj=A;Hj < 8192u/8u;Hj+=256u){var Ii=Yi;for(var Wv=0u;Wv < 8u;Wv++){let F=N+Hj*8u+Wv;let Z=BC(E,F);if((Z&~2147483648u)<= Ll)& Aa(Zr(Hj),1u << Wv){Ii=Mo(max(i32(Ii),i32(Z)),min(Ii,Z));}Xg=max(Xg,select(0u,~F,ER(Z)&(F < E.Pa)));}Ps(Hj,Ii);}return Xg;}

fn HD(B:Ug,E:Ib,Gc:u32)-> u32{let Mx=min(Gc,(E.Pa - 1u)/ 32u);var V=Sk(E,Gc*32u);if B.G.Bd!=4294967295u{V&=Rq(B,Mx);if B.Va.Da!=4294967295u{V&=~atomicLoad(&Oa[B.Va.Da+Mx]);}H[B.G.Bd+Gc]= V;}return V;}

fn AQ(E:Ib,N:u32,Ka:Eb,A:u32)-> Eb{var MF=0u;if A < 32u{let F=Ai(Ka)+ A;let HA=Aa(Nm((F - N)/ 32u),1u << A);MF=select(0u,~F,HA&(Im(E,F)== Wa(Ka)));}return Hc(Wa(Ka),~Ig(MF,A));}

fn Ou(Z:Tc)-> Tc{return Tc(min(Z.Dc,vec4(Mt)),min(Z.Cb,vec4(Mt)));}

fn Rw(Z:Tc,Ii:f32,Ua:f32)-> f32{return Jr(FC(Z.Dc,Ii,Ua)+ FC(Z.Cb,Ii,Ua));}

alias Dq=array<Tc,4>;

fn XC(G:Ld,E:Ib,Xb:Kd,Z:Dq,Bd:u32,Hb:u32,A:u32)-> Zf{let N=Hb*8192u;let Gc=Hb*256u+A;var a=Z[0];var b=Z[1];var c=Z[2];var d=Z[3];var No=WK(a,b,c,d);var DB=max(AM(a,b),AM(c,d));let RR=(ZA(No)< i32(Ll))&(DB <= Yi);Ww(Bd,A);Tn(A);workgroupBarrier();let O=E.Pa - N;if(G.Bd!=4294967295u)|((O < 8192u)&(O%8u!=0u)){a=Fh(a,Zr(A));b=Fh(b,Zr(A+256u));c=Fh(c,Zr(A+2u*256u));d=Fh(d,Zr(A+3u*256u));No=WK(a,b,c,d);DB=Yi;}let Fr=(vec4(A)+ Mf*256u)* 8u < vec4(O);Ps(A,select(Yi,Mo(No.x,Hx(a)),Fr.x));Ps(A+256u,select(Yi,Mo(No.y,Hx(b)),Fr.y));Ps(A+2u*256u,select(Yi,Mo(No.z,Hx(c)),Fr.z));Ps(A+3u*256u,select(Yi,Mo(No.w,Hx(d)),Fr.w));var Xg=0u;if !RR{Xg=LV(E,N,A);}workgroupBarrier();let R=KJ[A];let LJ=vec4(R[0],R[1],R[2],R[3]);let Xr=Yj(Ui(Mo(ZA(vec4<i32>(LJ)),BB(LJ))));if !Aa(G.Na,65536u){H[G.Kc+Gc]= Xr;}if G.Ke!=4294967295u{H[G.Ke+Gc]= JO(Ep(Xb,0u+Gc));}let Ka=Sv(Hc(Xr,Gc*32u),Xg);var P=Ka.xy;if Aa(G.Na,64u){P=AQ(E,N,P,A);}var Ra=0.0;if Aa(G.Na,2048u){let Ii=bitcast<f32>(Ro(max(Wa(P),8388609u)));let Ua=RG(G.Ua);if DB > Mt{a=Ou(a);b=Ou(b);c=Ou(c);d=Ou(d);}let IT=vec4(Rw(a,Ii,Ua),Rw(b,Ii,Ua),Rw(c,Ii,Ua),Rw(d,Ii,Ua));Ra=LM(Jr(select(vec4(0.0),IT,Fr)),A);}return Zf(P,Ka.z,bitcast<u32>(Ra));}

fn KC(B:Ug,E:Ib,Xb:Kd,Hb:u32,A:u32)-> Zf{let F=Hb*8192u+A*8u;let Z=Dq(Wf(E,F),Wf(E,F+256u*8u),Wf(E,F+2u*256u*8u),Wf(E,F+3u*256u*8u));let Bd=HD(B,E,Hb*256u+A);let Ka=XC(B.G,E,Xb,Z,Bd,Hb,A);return Ka;}

fn WN(B:Ug,K:Ic,T:Qc,Mb:u32,E:Ib,Ab:u32,A:u32)-> Zf{let Pq=YN(B,K,T,Mb,E,A);var P=Fb;let Ti=(B.G.Gk - E.Yb - u32(Aa(B.G.Na,16777216u)))* 256u;for(var C=Ab*256u+A;C < K.Gd.Md;C+=Ti){let at=XN(B,K,E,Pq,C);Rn(B.G.Oq,C,at);P=Se(P,at);}return Zf(Il(P,0u,A).xy,0u,0u);}

fn HS(B:Ug,Sb:Bf,Nb:bool){if !Nb&Aa(B.G.Na,128u){KL(B.S+17u,Sb);}else{let at=B.G.Ta+9u;H[at+0u]= Sb.Eh;H[at+1u]= Sb.Bj;H[at+2u]= Sb.Le;}}

fn RU(B:Ug,K:Ic,T:Qc,Nb:bool,A:u32)-> Zf{let G=B.G;var Sb=Bf(Nh(T),0u,0u);if Aa(G.Na,33554432u){Sb=Nz(K,T,A);storageBarrier();if A==0u{HS(B,Sb,Nb);}}if Aa(G.Na,134217728u)&(B.Qd==0u){FS(G,B.S,K,!Nb,A);}var Ka:Zf;if Aa(G.Na,524288u){Ka=VP(G,K,T,Sb,Ca.Fa.Pa,A);}if Aa(G.Na,32768u){AT(G,T,K,Sb,A);}return Ka;}

fn CL(B:Ug,K:Ic,T:Qc,Mb:u32,Lb:u32,Nb:bool)-> Iq{let G=B.G;var En=!Nb&(Aa(G.Na,1u)|(KB(K,Mb)== 0u));if Aa(G.Na,2u){En&=(H[G.Ta+4u]| H[G.Ta+5u])== 0u;}var mu=UF(K,K.Qa.mu);if Aa(G.Na,32u)&(B.Qd > 0u){let GV=B.Qd - EU(T.Ta,B.Qd - 1u);mu=H[G.Ha - GV*4u+2u];}return Iq(u32(En),Lb,mu,select(0u,K.Gd.Md,B.Va.Da!=4294967295u));}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let G=B.G;let E=Fk(Ca.Fa,G);if !Xj(Ca.Fa,G,E,A){return;}if id.x >= G.Gk{return;}let Ws=(id.x==0u)&(A==256u - 1u);var K:Ic;var Nb=false;if Ws|(id.x >= Ca.Fa.Yb){Nb=Dg();K=Sh(B.S);K.Gd.Md=select(K.Gd.Md,0u,Nb);}else{K.Qa.O=I[B.S+1u];K.Qa.Ed=I[B.S+3u];}var T=Qc(B.S,K.Qa.O,G.Ta,Fb);var Lb=K.Qa.O - K.Qa.Ed;var Mb=0u;if B.Qd > 0u{T.Ta-=B.Qd*12u;T.Pe=Sq(T.Ta,B.Qd);Mb=Cu(T);Lb+=Mb;}var Ka:Zf;if id.x < Ca.Fa.Yb{Ka=KC(B,E,Kd(Q(G.OC,G.NC),Lb),id.x,A);}else if Aa(G.Na,16777216u)&(id.x+1u==G.Gk){Ka=RU(B,K,T,Nb,A);}else{Ka=WN(B,K,T,Mb,E,id.x - Ca.Fa.Yb,A);}if A==0u{VC(G.Qj+id.x*4u,Ka);}if Ws{JL(G.El,CL(B,K,T,Mb,Lb,Nb));JB(Nb);}}































struct Xn{Hc:u32,N:u32}

struct Ug{G:Ld,S:u32,Qd:u32,Wg:u32,YG:u32,Xo:Xn,Va:Zi,Bk:u32,Mw:u32,NU:u32,PU:u32}

struct Ay{Ra:vec2<u32>,YT:u32,J:u32}















fn JL(at:u32,M:Iq){H[at+0u]= M.En;H[at+1u]= M.Lb;H[at+2u]= M.mu;H[at+3u]= M.Oq;}







fn VC(at:u32,M:Zf){H[at+0u]= M.P.x;H[at+1u]= M.P.y;H[at+2u]= M.Xg;H[at+3u]= M.Ra;}

fn ER(Z:u32)-> bool{return((Z&~2147483648u)>= Ll)&(Z!=Yi);}

fn EU(Ta:u32,Sc:u32)-> u32{return H[Ta+Sc*12u+2u]+ 1u;}

var<workgroup> KM:array<vec3<u32>,64u>;

fn PS(T:Qc,K:Ic,A:u32){if A < Cu(T){let Er=T.O+A;let Vi=K.L.Fw;var Ag=vec3(Ji(T,Er),4294967295u,0u);if Gs(K,Er+1u)> Gs(K,Er){Ag.y=Ji(T,Er - Vi);Ag.z=u32(EA(K,Er - Vi));}KM[A]= Ag;}workgroupBarrier();}

fn RC(K:Ic,T:Qc)-> u32{let Ho=K.Gd.Qk&T.Pe;let Am=Ge(T.Pe,(63u - Gn(Ho))& 63u);return select(Nh(T)- K.Gd.Rl,Xm(Am)- 1u,any(Ho!=Fb));}

@group(2)@binding(2)var<storage,read> AR:array<u32>;

@group(2)@binding(3)var<storage,read> WO:array<u32>;

fn Rq(B:Ug,Gc:u32)-> u32{var V=4294967295u;if B.Wg!=4294967295u{V=I[B.Wg+Gc];}if B.YG!=4294967295u{V&=H[B.YG+Gc];}if B.Xo.Hc==1u{V&=AR[B.Xo.N+Gc];}else if B.Xo.Hc==2u{V&=WO[B.Xo.N+Gc];}else if B.Xo.Hc==3u{V&=H[B.Xo.N+Gc];}return V;}

fn FT(B:Ug,K:Ic,Lb:u32,E:Ib,A:u32)-> bool{var Zu=Lb < K.L.CB;if Aa(B.G.Na,1048576u){let Sg=K.L.Qn;var Fm=0u;for(var Gc=A;Zu&(Gc*32u < E.Pa);Gc+=256u){Fm+=countOneBits(Rq(B,Gc)& Sk(E,Gc*32u));}for(var C=A;Zu&(C < Sg.J);C+=256u){let F=I[Sg.N+C];Fm-=(Rq(B,F/32u)>>(F%32u))& 1u;}Zu=Jl(Q(Fm,0u),A).x!=0u;}return Zu;}

fn TS(at:u32)-> Ay{let Ra=Q(atomicLoad(&Oa[at+0u]),atomicLoad(&Oa[at+0u+1u]));return Ay(Ra,atomicLoad(&Oa[at+2u]),atomicLoad(&Oa[at+3u]));}

struct Nx{Mb:u32,RC:u32,ET:u32}

fn YN(B:Ug,K:Ic,T:Qc,Mb:u32,E:Ib,A:u32)-> Nx{var Yw=T.O - K.Gd.Rl;if B.Qd > 0u{PS(T,K,A);Yw=RC(K,T);}if K.L.Cx.J!=0u{Yw=min(Yw,T.O+Mb - atomicLoad(&Oa[B.Va.TC+B.Qd]));}let Lb=T.O+Mb - K.Qa.Ed;let Sg=select(0u,SD,FT(B,K,Lb,E,A));TK(RF(K.L.Og,A),A);return Nx(Mb,Yw,Sg|select(0u,TD,Lb==K.L.SW));}

fn XN(B:Ug,K:Ic,E:Ib,Pq:Nx,C:u32)-> Eb{let L=K.L;let FD=atomicLoad(&Oa[Gi(B.Va,C,0u)]);let F=FD&FE;var Ia=Im(E,F);var Hk=0u;var Gd=0u;if L.Fw!=0u{Hk=atomicLoad(&Oa[Gi(B.Va,C,2u)]);Gd=atomicLoad(&Oa[Gi(B.Va,C,3u)]);}var Lg=0u;if B.Bk!=4294967295u{Lg=atomicLoad(&Oa[B.Bk+C]);}var QH=(Ia==0u)|(Lg==4294967295u)| Aa(FD,Pq.ET)| !Aa(Rq(B,F/32u),1u <<(F%32u));for(var Uj=0u;Uj < Pq.Mb;Uj++){let Ag=KM[Uj];Hk+=u32(Ag.x==F)- u32(Ag.y==F);Gd+=u32(Ag.x==F)- select(0u,Ag.z,Ag.y==F);}if C < L.Uq.J{let UE=I[L.Uq.N+2u*C+1u];QH|=UE==0u;Ia=Kz(Ia,UE);}if Hk!=0u{var Vc:u32;if L.Ej.EH==0u{Vc=Nm(Gd%256u);if Gd >= 256u{Vc=RF(L.Og,Gd);}}else{let Jd=TS(IJ(B.Va,B.Bk,C));Vc=UO(L.Og,L.Ej,Jd,Gd);}Ia=HG(CO(L.Og,Ia),Vc);}let NK=min(Lg - 1u,Pq.RC);if(Lg!=0u)&(NK >= L.Gu)& !Aa(FD,RD){Ia=HG(Ia,I[L.DP+min(NK - L.Gu,255u)]);}return Hc(select(Ia,0u,QH),F);}

fn JO(Da:Q)-> u32{return(HB(Da.y)|(2u*32u - 1u))+ 1u+Da.x%32u;}

const Mt=3347046400u;

fn FO(K:Ic,T:Qc,Sb:Bf,Bh:u32)-> u32{var F=4294967295u;if(Bh < K.L.Mg.J)&((Bh==0u)| Qr(Sb)){let Kb=Ns(K.L.Mg,Bh);let N=select(Sb.Bj,0u,Bh==0u);if Ju(T,N,Sb.Eh,Xc(Kb.N,Kb.J - 1u)){F=I[Kb.N+Kb.J - 1u];}}return F;}

fn ZN(G:Ld,L:Ae,F:u32)-> bool{let Pb=BD(L,F,2147483648u);return CH(G,0u,F)|((Pb.x==Pb.y)& !Cv(L.Qn,F));}

fn FS(G:Ld,S:u32,K:Ic,JA:bool,A:u32){let Vp=DM(G);let Sl=H[Vp+2u];let Bb=K.Qa.O/32u%4u;if JA&(A < 138u){I[Sl+Bb*138u+A]= H[Vp+3u+A];}let Dd=256u - 1u - A;if JA&(Dd < 4u)&(Dd!=Bb){let Hk=Sl+Dd*138u+0u;I[Hk]= select(I[Hk],0u,I[Hk]> K.UB);}storageBarrier();if JA&(A==0u){I[S+20u]= K.Qa.O;}}

fn YU(T:Qc,K:Ic,Fl:u32)-> u32{let Xa=Nh(T);let Zy=Fl*(K.L.GU - 1u)- 1u;var Fc=Zy+Fl <= Xa - K.Qa.Ed;for(var Tb=0u;Fc&(Tb < Zy);Tb+=4u){let Zg=Xa - min(vec4(Tb+1u)+ Mf,vec4(Zy));Fc=all(Vu(T,Zg)== Vu(T,Zg - Fl));}var F=4294967295u;if Fc{F=Ji(T,Xa - Fl);}return F;}

fn AT(G:Ld,T:Qc,K:Ic,Sb:Bf,A:u32){let L=K.L;let Ye=Qv(G);let Yc=OE(Sb,K);if A <= 64u{atomicExchange(&Hr[A],0u);}workgroupBarrier();if Aa(G.Na,262144u){let Dk=256u - u32(K.Qa.Fd==0u);let Sf=KG(T,L,min(Sb.Eh - Yc,Dk),A);if Sf!=0u{atomicMax(&Hr[64u],Sf);}}let Cc=L.GL;for(var C=A;C < AK(Cc);C+=256u){let Uf=LF(T,Yc,Cc,C);if Uf.XF{atomicOr(&Hr[32u+Uf.Od/32u],1u <<(Uf.Od%32u));}}for(var C=A;C < L.YJ;C+=256u){H[Ye+73u+C]= YU(T,K,L.TV+C);}if A < 6u{H[Ye+66u+A]= FO(K,T,Sb,A);}workgroupBarrier();if A <= 65u{H[Ye+A]= select(atomicLoad(&Hr[min(A,64u)]),u32(Qr(Sb)),A > 64u);}}

fn GP(L:Ae,T:Qc,Sb:Bf,Pa:u32)-> bool{var Je=0u;var NB=1u;for(var Cb=1u;Cb <= min(Sb.Eh - Sb.Bj,3u);Cb++){let F=Ji(T,Sb.Eh - Cb);let Pb=select(vec2(0u),Fx(L,min(F,Pa - 1u)),F < Pa);for(var at=Pb.y;(at > Pb.x)&(NB==1u)&(Je < 3u);at--){NB=31u - firstLeadingBit(~(AD(at - 1u)<< 24u));Je++;}}return(NB > Je)&(Je!=0u);}

fn JR(K:Ic,T:Qc,Sb:Bf,SE:u32,Pa:u32)-> bool{let L=K.L;let Xa=Sb.Eh;let Qm=Sb.Bj+L.UL;var CG=Ju(T,select(Sb.Bj,Qm,L.VQ!=0u),Xa,Xc(L.DD.N,SE));if(SE==0u)&(L.Sp!=4294967295u)&(Xa - max(Qm,K.Qa.Ed)< 3u){CG=!GP(L,T,Sb,Pa);}return CG;}

fn VP(G:Ld,K:Ic,T:Qc,Sb:Bf,Pa:u32,A:u32)-> Zf{const Um=32u - 12u;let L=K.L;let Xa=Sb.Eh;var Dj=0u;for(var C=A;C < L.An.J;C+=256u){let at=L.An.N+2u*C;Dj=select(Dj,(1u << Um)| I[at+1u],I[at]== Xa - K.Qa.Ed);}if Qr(Sb)&(Xa - Sb.Bj >= L.UL)&(A < L.DD.J){if JR(K,T,Sb,A,Pa){Dj=((A+2u)<< Um)| I[L.DD.N+A];}}Dj=Ig(Dj,A);let F=Dj&Td(Um);if A==0u{Rn(G.Qj+G.Gk*4u,0u,Hc(2147483648u,F));}var Ia=4294967295u;if Aa(G.Na,134217728u)&(Dj!=0u){Ia=select(4294967294u,Ia,ZN(G,L,F));}return Zf(select(Fb,Hc(Ia,F),Dj!=0u),0u,0u);}

fn Kz(a:u32,b:u32)-> u32{let Yk=vec2(Nl(a,2147483648u),Nl(b,2147483648u));let Zj=Gr(max(Yk.x,Yk.y));let Om=Gr(min(Yk.x,Yk.y));let Ce=min(Zj.y - Om.y,31u);let Np=(Om.x << 7u)>> Ce;let Nq=Np|u32((Np << Ce)!=(Om.x << 7u));let Ba=(Zj.x << 7u)+ select(Nq,0u - Nq,(a^b)>= 2147483648u);let De=select(a,b,Yk.x < Yk.y)< 2147483648u;return Kn(Dl(Ks(Ba,i32(Zj.y)- 157),De));}

fn HG(a:u32,b:u32)-> u32{return Kz(a,0u - b);}

fn CO(Og:Fq,Ia:u32)-> u32{let x=Ue(Ia);let by=Og.ZU;let Fu=Ia > 2147483648u;let Vf=Th(x.Zb,select(by.Zb,Og.WU,Fu));let Qe=Vf.y >> 4u;let Cr=by.Zb >> 8u;let Jf=(x.Zb << 19u)- Qe*Cr;let ZB=2u*(Qe+u32(Jf >= Cr))+ u32((Jf!=0u)&(Jf!=Cr));let V=select(Vf.y|u32(Vf.x!=0u),ZB,Fu);let Vb=x.Vb+select(by.Vb+32,-by.Vb - 28,Fu);return Kn(Dl(Ks(V,Vb),!Fu));}

fn RF(Og:Fq,J:u32)-> u32{let WL=Gp(J);let Vf=Th(Og.Xl.Zb,WL.Zb);let Fl=Ks(Vf.y|u32(Vf.x!=0u),Og.Xl.Vb+WL.Vb+32);let Vc=Kz(Og.Cp,Kn(Dl(Fl,Og.Xl.De!=0u)));return select(2147483648u,Vc,J!=0u);}

fn UO(Og:Fq,Ej:Gt,Jd:Ay,J:u32)-> u32{var Cp=Q(0u,1u <<(43u - 32u));var Xl=Jd.Ra;if Ej.WT!=0u{Cp=select(LE(Ej,Jd.YT),Fb,Jd.J < J);Xl=Kf(Xl,Cp);}let Ba=Jm(Ch(Ue(Og.Cp),Qg(Cp,-i32(43u))),Ch(Og.Xl,Qg(Xl,-i32(43u))));return select(2147483648u,Kn(Ba),J!=0u);}

fn MX(B:Ug,E:Ib,Ee:Dq,Fi:Zf,Hb:u32,A:u32){let N=Hb*8192u;var Ka=Fi;if B.G.Bd!=4294967295u{var G:Ld;G.Na=64u;G.Kc=B.PU;G.Ke=4294967295u;G.Bd=4294967295u;workgroupBarrier();Ka=XC(G,E,Kd(),Ee,Sk(E,N+A*32u),Hb,A);}var Z=Ee;if E.Pa - N < 8192u{let F=N+A*8u;const Sx=256u*8u;Z=Dq(Fh(Z[0],Sk(E,F)),Fh(Z[1],Sk(E,F+Sx)),Fh(Z[2],Sk(E,F+2u*Sx)),Fh(Z[3],Sk(E,F+3u*Sx)));}let P=Wa(Ka.P);var Ba=vec2(0u);if VR(P)&(Ka.Xg==0u){Ba=Rt(Rt(Ba,P,Z[0]),P,Z[1]);Ba=Rt(Rt(Ba,P,Z[2]),P,Z[3]);}else{Ba=NX(E,N,P,A);}Ba=SX(Ba,A);if A==0u{H[B.Mw+2u*Hb]= Ba.x;H[B.Mw+2u*Hb+1u]= Ba.y;VC(B.NU+Hb*4u,Ka);}}

fn KC(B:Ug,E:Ib,Xb:Kd,Hb:u32,A:u32)-> Zf{let F=Hb*8192u+A*8u;let Z=Dq(Wf(E,F),Wf(E,F+256u*8u),Wf(E,F+2u*256u*8u),Wf(E,F+3u*256u*8u));let Bd=HD(B,E,Hb*256u+A);if B.Mw!=4294967295u{SP(A);}let Ka=XC(B.G,E,Xb,Z,Bd,Hb,A);if B.Mw!=4294967295u{MX(B,E,Z,Ka,Hb,A);}return Ka;}













fn SX(Ad:vec2<u32>,A:u32)-> vec2<u32>{Xq(A);atomicAdd(&Df[0],Ad.x);atomicAdd(&Df[1],Ad.y);workgroupBarrier();return vec2(atomicLoad(&Df[0]),atomicLoad(&Df[1]));}

const CE=1024.0;

const XD=3305103360u;

const SM=(336u - 1u)<< 16u;

var<workgroup> Is:array<u32,336u>;

fn SP(A:u32){for(var Gl=A;Gl < 336u;Gl+=256u){let Lc=Lu(Gl*1512775u);Is[Gl]=(Lc.x&~31u)| min(Lc.y,31u);}}

fn Ly(Ba:vec2<u32>,MQ:vec4<u32>)-> vec2<u32>{let Jd=min(MQ,vec4(SM));let Gl=Jd >> vec4(16u);let Oi=vec4(Is[Gl.x],Is[Gl.y],Is[Gl.z],Is[Gl.w]);let Jf=Jd&vec4((1u << 16u)- 1u);let NP=(Jf*(65526u -((Jf*31975u)>> vec4(20u))))>> vec4(16u);let Vd=(Oi -(((Oi >> vec4(15u))* NP)>> vec4(5u)))>>(Oi&vec4(31u));let Jn=Vd.xy+Vd.zw;return Ba+vec2((Jn.x >> 12u)+(Jn.y >> 12u),Jn.x+Jn.y);}

fn BK(P:u32,Z:vec4<u32>)-> vec4<u32>{let Da=min(Z,vec4(XD));let Cm=bitcast<vec4<f32>>(vec4(Ui(Da.x),Ui(Da.y),Ui(Da.z),Ui(Da.w)));return P - vec4<u32>(vec4<i32>(Cm*f32(1u << 20u)));}

fn Rt(Ba:vec2<u32>,P:u32,Z:Tc)-> vec2<u32>{let Si=Ln(P,i32(20u));return Ly(Ly(Ba,BK(Si,Z.Dc)),BK(Si,Z.Cb));}

fn Wz(Ia:u32)-> f32{return bitcast<f32>(Ro(max(Ia,8388609u)))* 0.5;}

fn VR(P:u32)-> bool{return abs(Wz(P))< CE/2.0;}

fn NX(E:Ib,N:u32,P:u32,A:u32)-> vec2<u32>{var Ba=vec2(0u);for(var F=N+A;F < min(N+8192u,E.Pa);F+=256u){let Ia=Im(E,F);let Yl=(Ia!=0u)&(Wz(P)- Wz(Ia)< CE/2.0);let Ce=Ln(P,i32(20u))- Ln(Ia,i32(20u));Ba=Ly(Ba,vec4(select(4294967295u,Ce,Yl),vec3(4294967295u)));}return Ba;}

fn HD(B:Ug,E:Ib,Gc:u32)-> u32{let Mx=min(Gc,(E.Pa - 1u)/ 32u);var V=Sk(E,Gc*32u);if B.G.Bd!=4294967295u{V&=Rq(B,Mx);H[B.G.Bd+Gc]= V;}return V;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let G=B.G;let E=Fk(Ca.Fa,G);if !Xj(Ca.Fa,G,E,A){return;}if id.x >= G.Gk{return;}let Ws=(id.x==0u)&(A==256u - 1u);var K:Ic;var Nb=false;if Ws|(id.x >= Ca.Fa.Yb){Nb=Dg();K=Sh(B.S);K.Gd.Md=select(K.Gd.Md,0u,Nb);}else{K.Qa.O=I[B.S+1u];K.Qa.Ed=I[B.S+3u];}var T=Qc(B.S,K.Qa.O,G.Ta,Fb);var Lb=K.Qa.O - K.Qa.Ed;var Mb=0u;if B.Qd > 0u{T.Ta-=B.Qd*12u;T.Pe=Sq(T.Ta,B.Qd);Mb=Cu(T);Lb+=Mb;}var Ka:Zf;if id.x < Ca.Fa.Yb{Ka=KC(B,E,Kd(Q(G.OC,G.NC),Lb),id.x,A);}else if Aa(G.Na,16777216u)&(id.x+1u==G.Gk){}else{}if A==0u{VC(G.Qj+id.x*4u,Ka);}if Ws{JL(G.El,CL(B,K,T,Mb,Lb,Nb));JB(Nb);}}

const Mt=4227792896u;

const XD=3892248576u;

struct Yf{Fa:Oe,Ub:array<Jq>}

var<workgroup> Do:array<atomic<u32>,2u*256u>;

fn PB(Ce:u32)-> Q{return Q(0u,~(1073741824u+Ce));}

fn JM(X:Nf)-> u32{return ~(X.La.y+u32(X.La.x!=0u))- 1073741824u;}

fn Sz(D:Sa,W:Fe,Wc:u32)-> Eb{return Se(D.Ja,Rf(OA(Ir(W),Wc)));}

fn SI(D:Sa,W:Fe,Wc:u32,A:u32)-> u32{var La=Wa(Sz(D,W,Wc));var Za=min(YH(Ir(W),Wc),W.P);while(Ie(La < Za,A)){let Ce=(Za - La)/ 256u+1u;let Ia=La+min(A*Ce,Za - La);let Vt=Ig(select(0u,Ia,Yg(W,Ia)> Wc),A);Za=select(Vt+min(Ce,Za - Vt),La,Vt==0u);La=max(La,Vt+1u);}return La;}

fn XP(E:Ib,D:Sa,Ia:u32,A:u32)-> Eb{var R=0u;for(var Hb=0u;Hb < D.Bg*E.Yb;Hb++){let Xr=H[E.Kc+Hb*256u+A];R=max(R,select(0u,Xr,Xr < Ia));}let Ja=Se(D.Ja,Rf(Ig(R,A)));var P=Fb;var U=OL(E,D,0u,1u);loop{U=Cl(U,E,Ja,A);for(var C=A;C < U.Ph;C+=256u){let group=Ql(U,E,C);for(var Ga=Bn(group,Zh(Wa(Ja)));Ga!=0u;Ga&=Ga - 1u){let at=Cn(group,firstTrailingBit(Ga));P=Se(P,select(Fb,at,(Wa(at)< Ia)& Vk(at,D)));}}if Wk(U,A){break;}}P=Il(P,0u,A).xy;return select(P,D.P,Wa(P)== 0u);}

fn OP(Ac:Lt,Kb:u32)-> u32{let Da=max(43u+(32u - countLeadingZeros(Kb))+ Gn(Ac.Pm),64u)- 63u;return select(min(Da,64u)<< 24u,1073741824u,all(Ac.Pm==Fb));}



fn OG(B:Jq,D:Sa,W:Fe,UW:u32)-> Nf{let Ac=D.Ac;let JG=OP(Ac,UW);var La=D.Ja;var Za=D.P;if B.Nc==2u{La=PB(max(Ac.Ef,Nl(JG,Ac.Ef)));Za=PB(0u);}else if B.Nc==1u{La=Sz(D,W,JG);}return Mn(La,Za,select(Se(Ac.Vc,Jg),Q(B.J,0u),B.Nc==0u));}

fn Pr(X:Nf,Nc:u32)-> bool{let QR=(Nc==2u)&(X.La.y+u32(X.La.x!=0u)== X.Za.y);return QR|(X.Kb <= select(1u,X.Eg.x,Nc==0u));}



fn SL(X:Nf,Nc:u32)-> bool{return(Nc==2u)&(X.Ma <= 32u+16u);}

fn BX(Uh:Q)-> u32{return(Uh.y&Td(16u))|(~Uh.y << 16u);}

fn RO(V:u32)-> u32{return 1u+u32((V&(V >> 16u))!= 0u);}

fn VN(Pd:u32,Uh:Q,Vc:Q,Lh:bool){if Lh{atomicOr(&Cj[Pd],BX(Uh));}else{atomicAdd(&Cj[Pd],1u);}let Qb=atomicAdd(&Do[Pd],Vc.x);let Za=Vc.y+u32(Qb+Vc.x < Qb);if Za!=0u{atomicAdd(&Do[256u+Pd],Za);}}

fn QP(B:Jq,E:Ib,D:Sa,W:Fe,X:Nf,Ab:u32,A:u32)-> Lf{atomicExchange(&Do[A],0u);atomicExchange(&Do[256u+A],0u);Eo(A);let FF=B.Nc==2u;let Lh=SL(X,B.Nc);var Ja=X.La;var Lp=vec2(Wa(X.Za)+ 1u,4294967295u);if FF{let Xd=Ir(W);let Ef=D.Ac.Ef;let NA=~X.Za.y - 1073741824u;Ja=Sz(D,W,Ef+JM(X));Lp=vec2(YH(Xd,Ef+NA),select(OA(Xd,Ef - NA),4294967295u,Ef < NA));}let Rb=Zh(Wa(Ja));var U=OL(E,D,Ab,select(B.Lc,1u,B.Am==4294967295u));loop{U=Cl(U,E,Ja,A);for(var C=A;C < U.Ph;C+=256u){let group=Ql(U,E,C);var Ga=Bn(group,Rb);if(countOneBits(Ga)> 2u)&(group.F!=4294967295u){Ga&=~Tw(group,Zh(Lp.x))| Tw(group,Zh(Lp.y));}for(;Ga!=0u;Ga&=Ga - 1u){let at=Cn(group,firstTrailingBit(Ga));let Wc=Yg(W,Wa(at));let Uh=select(at,PB(Nl(Wc,D.Ac.Ef)),FF);if Dv(X,Uh){let Vc=select(Wp(Wc),Jg,B.Nc==0u);if Vk(at,D){VN(Py(X,Uh),Uh,Vc,Lh);}}}}if Wk(U,A){break;}}return Lf(atomicLoad(&Cj[A]),Q(atomicLoad(&Do[A]),atomicLoad(&Do[256u+A])));}

fn VE(SV:u32,Ab:u32,A:u32)-> u32{return SV+8u+(Ab*256u+A)* 3u;}

fn Hu(B:Jq,Ab:u32,A:u32)-> Lf{let Pd=RS(VE(B.Pf,min(Ab,B.Lc - 1u),A));return Lf(select(0u,Pd.J,Ab < B.Lc),select(Fb,Pd.Vc,Ab < B.Lc));}

fn Qt(a:Lf,b:Lf,Lh:bool)-> Lf{return Lf(select(a.J+b.J,a.J|b.J,Lh),Mc(a.Vc,b.Vc));}

fn ES(B:Jq,Lh:bool,A:u32)-> Lf{var Ba:Lf;for(var Ab=0u;Ab < B.Lc;Ab+=4u){let Dc=Qt(Hu(B,Ab,A),Hu(B,Ab+1u,A),Lh);let Cb=Qt(Hu(B,Ab+2u,A),Hu(B,Ab+3u,A),Lh);Ba=Qt(Qt(Ba,Dc,Lh),Cb,Lh);}return Ba;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let G=B.G;let E=Fk(Ca.Fa,G);if !Xj(Ca.Fa,G,E,A){return;}if id.x >= select(B.Lc,1u,B.Am==4294967295u){return;}var D=Bs(G,A);let W=Lm(D);let Ki=OG(B,D,W,E.Pa).La;var X=OG(B,D,W,min(E.Pa,8191u));var Xz=B.Pf!=4294967295u;if Xz{X=VS(B.Pf);}while(Ie(!Pr(X,B.Nc),A)){let Lh=SL(X,B.Nc);var Pd:Lf;if Xz{Pd=ES(B,Lh,A);}else{Pd=QP(B,E,D,W,X,id.x,A);if B.Am!=4294967295u{JW(VE(B.Am,id.x,A),Pd);break;}}Pd.J=select(Pd.J,RO(Pd.J),Lh);X=FB(X,Pd,A);if(X.Kb==0u)& Uc(Ki,X.La){X=Mn(Ki,Kf(X.La,Jg),X.Eg);}Xz=false;}if B.Am!=4294967295u{if(id.x==0u)&(A==0u){OW(B.Am,X);}return;}var Gf=X.La;if B.Nc==2u{let Ef=D.Ac.Ef;let AC=JM(X);Gf=Rf(SI(D,W,Ef+AC,A));if Ie(AC < Ef,A){D.P=XP(E,D,SI(D,W,Ef - AC - 1u,A),A);}}Jp(G,Tj(D,Gf),A);}







struct Jq{G:Ld,Nc:u32,J:u32,Lc:u32,Pf:u32,Am:u32}



fn VS(at:u32)-> Nf{return Nf(vec2<u32>(H[at+0u],H[at+1u]),vec2<u32>(H[at+2u],H[at+3u]),vec2<u32>(H[at+4u],H[at+5u]),H[at+6u],H[at+7u]);}

fn OW(at:u32,M:Nf){H[at+0u]= M.La.x;H[at+1u]= M.La.y;H[at+2u]= M.Za.x;H[at+3u]= M.Za.y;H[at+4u]= M.Eg.x;H[at+5u]= M.Eg.y;H[at+6u]= M.Ma;H[at+7u]= M.Kb;}



fn RS(at:u32)-> Lf{return Lf(H[at+0u],vec2<u32>(H[at+1u],H[at+2u]));}

fn JW(at:u32,M:Lf){H[at+0u]= M.J;H[at+1u]= M.Vc.x;H[at+2u]= M.Vc.y;}

fn YH(W:Wi,Wc:u32)-> u32{let Ia=max(BI(W,min(Wc,1073741824u)- Yn),8388609u)+ 2u;return select(4294967295u,Ia,W.Fn&(Wc > Yn));}

fn OL(E:Ib,D:Sa,Ab:u32,Lc:u32)-> Jh{var U=Kk(E,D);U.GD=select(0u,D.Gb,Ab==0u);U.Hb=U.Yb*Ab/Lc;U.Yb=U.Yb*(Ab+1u)/ Lc;return U;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let G=B.G;let Qb=Bs(G,A);let D=Ri(Qb,B.Jc,YI(Ca.Fa,G,B.Nc,A),Bw(G),A);Jp(G,D,A);if(A==0u)&(D.mu!=Qb.mu)& Wq(D.Zd){H[G.Ha+2u]= D.mu;}}





fn DH(D:Sa,Lz:Ea)-> Sa{var Tu=D;let Vf=Ch(D.Gh,Lz);if DC(Vf,Ue(3072837036u)){Tu.Ja=D.P;}else{Tu.Gh=Vf;Tu.Ua=Hp(ZM,Vf);}return Tu;}

fn Ri(D:Sa,Jc:Ih,Y:Pc,Xb:Kd,A:u32)-> Sa{let Ck=Ue(Jc.M);let Fp=Ue(Jc.MC);let Vb=Jc.YW;let La=IK(Wh(Ck,Fp),DE);let Ku=Hp(Gz(Y.Ba,Y.Yd),Ls(Gp(Y.J)));var Oi=UU(Ch(Ls(Ku),Ue(Vb)));Oi=Qi(Cy,Oi,(Ku.Zb!=0u)& DC(Ku,Cy));Oi=Qi(Oi,DE,(Ku.Zb==0u)&(Vb!=2147483648u));let Lz=Jm(La,Ch(Wh(Jm(Ck,Fp),La),Oi));return DH(D,Qi(Cy,Lz,Y.J > 1u));}

const DE=Ea(0u,Iy,0u);

const Cy=Ea(2147483648u,-31,0u);

const ZM=Ea(3098164009u,-31,0u);

fn DC(a:Ea,b:Ea)-> bool{return Wh(a,b).De!=0u;}

fn IK(a:Ea,b:Ea)-> Ea{return Qi(a,b,DC(a,b));}

fn UU(Da:Ea)-> Ea{let JF=min(Ms(Da,i32(24u)),2147483648u);let Lc=Lu(JF);let Qe=Qg(Q(Lc.x,0u),-i32(30u+Lc.y));let Jz=Jm(Ls(Qe),Qg(Q(JF,0u),-i32(24u)));return Wh(Qe,Ch(Qe,Ch(Jz,Vx)));}

const RM=65536i;

fn Gv(D:Sa,Da:Ea)-> Sa{return Tj(D,Rf(ZH(Lm(D),Da)));}

fn Ri(D:Sa,Jc:Ih,Y:Pc,Xb:Kd,A:u32)-> Sa{let Fj=Jc.M;return Gv(D,EK(Fj,Y.Ba));}

fn ZH(W:Fe,Nw:Ea)-> u32{return select(Tr(W.P,Hp(Nw,W.Ua)),W.P+1u,Nw.De!=0u);}

fn YC(Dp:u32)-> Ea{let EP=Qg(Jg,RM);return Qi(EC(Ls(Ue(Dp))),EP,Dp==2147483648u);}

fn EK(Dp:u32,Ra:Q)-> Ea{return Wh(YC(Dp),Wo(Ra));}

fn Ri(D:Sa,Jc:Ih,Y:Pc,Xb:Kd,A:u32)-> Sa{let Iz=Jc.M;let VG=YC(Iz);let KQ=Jm(Ch(VG,LN),Gz(Y.Ba,Y.Yd));return Gv(D,Wh(IK(VG,KQ),Wo(Y.Ba)));}

const LN=Ea(2147483648u,-32,0u);

fn Ri(D:Sa,Jc:Ih,Y:Pc,Xb:Kd,A:u32)-> Sa{let F=Jc.M;var Ob=D;let id=Hc(0u,F).x;if Jc.C==0u{Ob.Ac=Et;Ob.Ac.Rk=id;}else if AH(Y){Ob.P=YP(Y);Ob.Rk=id;}return Ob;}

fn AH(Y:Pc)-> bool{return Wa(Y.Ba)!= 0u;}

fn YP(Y:Pc)-> Eb{return Y.Ba;}

fn Ri(D:Sa,Jc:Ih,Y:Pc,Xb:Kd,A:u32)-> Sa{let Ve=Jc.M;return Gv(D,YC(Ve));}

fn Ri(D:Sa,Jc:Ih,Y:Pc,Xb:Kd,A:u32)-> Sa{let VW=Jc.M;let Iz=Jc.MC;var Ob=D;let Xf=Wo(Y.Ba);if Jc.C==0u{Ob=Gv(D,Wh(Ue(D.mu),Xf));}else if !Aa(D.Zd.y,16384u){let Jz=Wh(ML(Lm(D),Wa(D.Bi),Xf),Ue(VW));Ob.mu=Kn(Wh(Ue(D.mu),Ch(Ue(Iz),Jz)));}return Ob;}

fn Ri(D:Sa,Jc:Ih,Y:Pc,Xb:Kd,A:u32)-> Sa{let Gh=Jc.M;return DH(D,Ue(Gh));}

var<workgroup> GF:array<Eb,256u>;

var<workgroup> EG:array<Q,256u>;

fn Ri(D:Sa,Jc:Ih,Y:Pc,Xb:Kd,A:u32)-> Sa{let Ve=Jc.M;var R=Fb;if A < D.Gb{R=Mv(D.Jb,A);}let Xe=Vk(R,D);let Wc=select(1073741824u,Yg(Lm(D),Wa(R)),Xe);let Ra=Wp(Wc);let BQ=Ms(Wo(Jl(Ra,A)),i32(24u));let Ab=MT(Ra,Wc+BQ);GF[A]= R;EG[A]= Ab;let Dk=Yo(Ve,Jl(Ab,A));var Ba=Fb;for(var Dd=0u;Dd < D.Gb;Dd++){Ba=Mc(Ba,select(EG[Dd],Fb,Uc(GF[Dd],R)));}let Qf=Xe&!Uc(Dk,Ba);return Tj(D,~Il(select(Fb,~R,Qf),0u,A).xy);}

fn MT(Ra:Q,Da:u32)-> Q{var Yd=Ge(Th(Ra.x,Da),24u);if Ra.y!=0u{Yd=Mc(Yd,Rg(Th(Ra.y,Da),32u - 24u));}return Yd;}



fn Ri(D:Sa,Jc:Ih,Y:Pc,Xb:Kd,A:u32)-> Sa{let VO=Jc.M;var Ob=D;let P=Wa(D.P);let J=Gp(Y.J);if Jc.C==0u{Ob.Ac=Et;Ob.Ac.Dm=Tr(P,Gp(1000u));}else if Jc.C==1u{Ob.Ac.Dm=Wa(DI(Y));}else if Jc.C==2u{Ob.Ac.Ef=Ms(Hp(Qg(Y.Ba,0),J),0);}else{let Ma=AL(P,D.Ac.Dm).Ma;let IX=Hp(Qg(Y.Ba,i32(19u)- 2*Ma),J);Ob=Tj(D,Rf(Tr(P,Ch(Ue(VO),VU(IX)))));}return Ob;}

fn VU(a:Ea)-> Ea{let Ma=32 -(a.Vb&1);let DW=Rg(Q(a.Zb,0u),u32(Ma));var Ow=0u;for(var Kh=2147483648u;Kh!=0u;Kh >>= 1u){Ow|=select(Kh,0u,Uc(DW,Th(Ow|Kh,Ow|Kh)));}return Qg(Q(Ow,0u),(a.Vb - Ma)>> 1u);}

fn DI(Y:Pc)-> Eb{return ~Y.Yd;}

fn Ri(D:Sa,Jc:Ih,Y:Pc,Xb:Kd,A:u32)-> Sa{let Ve=Jc.M;var Ut=D;Ut.Ac.Vc=Yo(Ve,Y.Ba);Ut.Ac.Pm=Kf(Y.Ba,Ut.Ac.Vc);return Ut;}

fn Ri(D:Sa,Jc:Ih,Y:Pc,Xb:Kd,A:u32)-> Sa{let Ve=Jc.M;var Ob=D;Ob.Ac.Ef=Ms(XI(Y.Ba,Y.Yd),i32(24u));Ob.Ac.Vc=Yo(Ve,Y.Ba);Ob.Ac.Pm=Kf(Y.Ba,Ob.Ac.Vc);return Ob;}



fn Ri(D:Sa,Jc:Ih,Y:Pc,Xb:Kd,A:u32)-> Sa{let Dp=Jc.M;let Rb=Jc.MC;var Ob=D;if Jc.C==0u{let Xy=Ge(Ep(Xb,536870912u+Jc.Xy),1u);let SN=Uc(Xy,Yo(Dp,Q(0u,2147483648u)));Ob.Ac=Et;Ob.Ac.Dm=select(4294967295u,ZH(Lm(D),EK(Rb,Y.Ba)),SN);}else if AH(Y){Ob.P=DI(Y);}return Ob;}



const Eq=256u/32u;

const GE=4294967295u;

var<workgroup> Pi:array<atomic<u32>,256u>;

var<workgroup> Zt:atomic<u32>;

var<workgroup> Jk:array<Eb,128u>;

fn CU(E:Ib,D:Sa,A:u32)-> u32{var R=SC(Hn(E.Kc,E.Yb,0u,A));for(var Hb=16u;Hb < E.Yb;Hb+=16u){R=max(R,SC(Hn(E.Kc,E.Yb,Hb,A)));}for(var C=A;C < Ek(D.Gb);C+=256u){R=max(R,Wr(Vr(D.Jb,D.Gb,C)));}return R;}

fn Uv(Hm:u32,C:u32)-> vec4<u32>{let a=Sn[C];let b=Sn[C+Eq];return vec4<u32>(vec4(a[0],a[1],a[2],a[3])>= vec4(Hm))+ vec4<u32>(vec4(b[0],b[1],b[2],b[3])>= vec4(Hm));}

fn GQ(R:u32,k:u32,A:u32)-> Eb{Sn[A/4u][A%4u]= R;atomicExchange(&Pi[A],0u);workgroupBarrier();let Hm=Sn[A%32u*(Eq/4u)][0];let Ab=A/32u;let QU=Uv(Hm,Ab)+ Uv(Hm,Ab+2u*Eq)+ Uv(Hm,Ab+4u*Eq)+ Uv(Hm,Ab+6u*Eq);atomicAdd(&Pi[A%32u],Qp(QU));Tn(A);workgroupBarrier();let KR=atomicLoad(&Pi[A])>= k;return Rf(max(Tv(select(0u,Hm,KR)),8388609u));}

fn OS(F:u32,Ga:u32)-> u32{var Ec=Ga;for(var Bb=atomicAdd(&Zt,countOneBits(Ga));(Ec!=0u)&(Bb < 256u);Bb++){Ni[Bb/4u][Bb%4u]= Hc(GE,F+firstTrailingBit(Ec));Ec&=Ec - 1u;}return Ec;}

fn Yy(E:Ib,D:Sa,A:u32)-> u32{Ni[A/4u][A%4u]= Fb;atomicExchange(&Pi[A],0u);if A==0u{atomicExchange(&Zt,0u);}var Pj=Fb;let Rb=Zh(Wa(D.Ja));let AS=(D.Ja.x==0u)& !Aa(D.Zd.y,512u);var U=Kk(E,D);loop{U=Cl(U,E,D.Ja,A);for(var N=0u;N < U.Ph;N+=256u){let C=N+(A+(((N+D.Ja.y)* 2654435761u)>> 24u))% 256u;if C < U.Ph{let group=Ql(U,E,C);var Ga=Bn(group,Rb);if(group.F!=4294967295u)& AS&(Ga!=0u){Ga=OS(group.F,Ga);}for(;Ga!=0u;Ga&=Ga - 1u){let at=Cn(group,firstTrailingBit(Ga));if !Uc(at,D.Ja){let Bb=atomicAdd(&Zt,1u);if Bb < 256u{Ni[Bb/4u][Bb%4u]= at;}else{Pj=Se(Pj,at);}}}}}if Wk(U,A){break;}}var R=Ni[A/4u][A%4u];if Wa(R)== GE{R.y=Im(E,Ai(R));}Ni[A/4u][A%4u]= Se(R,Pj);workgroupBarrier();return atomicLoad(&Zt);}

fn HF(at:Eb,C:u32)-> vec4<u32>{let Wl=Ni[C];return vec4<u32>(DK(Di(vec4(Wl[0].x,Wl[1].x,Wl[2].x,Wl[3].x),vec4(Wl[0].y,Wl[1].y,Wl[2].y,Wl[3].y)),at));}

fn VV(J:u32,k:u32,A:u32){let Nn=firstLeadingBit(max(J,32u)- 1u)+ 1u;let Bb=A&((1u << Nn)- 1u);let R=Ni[Bb/4u][Bb%4u];var Qb=vec4(0u);for(var C=2u*(A >> Nn);4u*C < J;C+=2u*(256u >> Nn)){Qb+=HF(R,C)+ HF(R,C+1u);}atomicAdd(&Pi[Bb],Qp(Qb));if A < 128u{Jk[A]= Fb;}workgroupBarrier();let Te=atomicLoad(&Pi[Bb]);if(A < J)&(Te < k){Jk[Te]= R;}workgroupBarrier();}

fn MV(Hd:Qx,P:Eb,R:Eb,Xb:Kd,A:u32)-> u32{let Te=A%128u;let Po=A < 128u;let F=Ai(R);let Da=Ep(Xb,select(0u+F/32u,268435456u+F,Po));let Lj=MP(Da);if Po{atomicExchange(&Pi[Te],Lj.x);atomicExchange(&Pi[128u+Te],Lj.y);}workgroupBarrier();let Wc=Yg(SK(Wa(P),Qi(Hd.Ua,Hd.Qs,Po)),Wa(R));var Xe=!Uc(R,SG(P,Qi(Hd.LA,Hd.DG,Po)));var Ra=Fb;if Po{Ra=select(Fb,Wp(Wc),Xe);}else{let As=Q(atomicLoad(&Pi[Te]),atomicLoad(&Pi[A]));atomicExchange(&Pi[Te],select(0u,Kp(Wc,RT(F,Da,Lj,As)),Xe));}workgroupBarrier();if Hd.Ve!=4294967295u{let Ba=XB(Ra,A);Xe&=(Te==0u)| Uc(Ba.Qb,Yo(Hd.Ve,Ba.Xf));}return select(0u,atomicLoad(&Pi[Te]),Po&Xe);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let B=Ca.Ub[id.y];let G=B.G;let E=Fk(Ca.Fa,G);if !Xj(Ca.Fa,G,E,A){return;}var D=Ix(G,A);let Xb=Bw(G);D.Ja=GQ(CU(E,D,A),B.k,A);D.Ja=Zk(D.Ja,Rf(Wa(D.P)));loop{let J=Yy(E,D,A);VV(min(J,256u),B.k,A);D.Ja=Se(D.Ja,Jk[B.k - 1u]);if Ie(J <= 256u,A){break;}}D.P=Se(Jk[0],D.Ja);var R=Jk[A%128u];if Aa(G.Na,256u){Tn(A);let VJ=MV(B.Hd,D.P,R,Xb,A);R=select(Fb,R,VJ!=0u);let Ka=Sv(Q(~A,VJ),0u);D.Bi=Jk[~Ka.x%128u];D.Gh=B.Gh;D.Ua=B.Hd.Ua;Oz(Ca.Fa,B,D,D.Bi,A);}if Aa(G.Na,512u){if A < B.k{Rn(B.Jb,A,R);}Jp(G,Xu(D,B.Jb,B.k),A);}}







fn MP(Kw:Q)-> Q{return Yv(YL(Kw));}

fn TQ(Lj:Q)-> u32{return Yv(Se(Lj,VD)).y >> PD;}

fn RT(F:u32,HO:Q,MB:Q,As:Q)-> u32{let Wu=F%32u==HO.x%32u;return TQ(Mc(Ge(MB,countTrailingZeros(32u)),select(As,Fb,Wu)));}

const Un=1024u/4u;

struct Yf{Fa:Oe,Bc:array<u32>}

var<workgroup> Kb:array<u32,64u>;

var<workgroup> Es:array<u32,64u>;

fn HH(Or:Xn,Sc:u32,BR:u32,Ds:u32)-> u32{var V=Ds;if Or.Hc==1u{V=Ca.Bc[Or.N+Sc];}else if Or.Hc==2u{V=He[Or.N+Sc];}else if Or.Hc==3u{V=H[BR];}return V;}

fn GH(at:u32)-> Xn{return Xn(Ca.Bc[at+0u],Ca.Bc[at+1u]);}

fn ZI(Wd:u32,MS:u32)-> bool{let LH=H[Wd]>= MS;if LH{H[Wd]= 0u;}return LH;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){let at=id.y*7u;let B=QN(Ca.Bc[at+0u],Ca.Bc[at+1u],Ca.Bc[at+2u],GH(at+3u),GH(at+5u));let Pa=Ca.Fa.Pa;let Ta=B.Ta+A*12u;var Wj=false;if Aa(B.Na,8u)&(A==0u){Wj=ZI(Ta+3u,Pa);}if Aa(B.Na,4u)&(A < B.Ij){Wj|=ZI(Ta+0u,Ca.Fa.Vi.GC);}if A+1u < B.Ij{let F=HH(B.BP,A,Ta+1u,0u);let Gg=HH(B.Es,A,Ta+2u,A - 1u);Wj|=(F!=4294967295u)&(Gg+1u > A);Kb[A]= F;Es[A]= select(4294967295u,Gg,Gg < A);H[Ta+1u]= select(0u,F,F < Pa);H[Ta+2u]= Es[A];}workgroupBarrier();var Pe=Fb;var Rr=false;let R=select(4294967295u,A - 1u,A < B.Ij);for(var Sc=R;Sc!=4294967295u;Sc=Es[Sc]){Pe|=Rg(Jg,Sc);Rr|=Kb[Sc]== 4294967295u;}Wj|=(R!=4294967295u)& !Rr&(Kb[R%64u]>= Pa);let AO=Ig(u32(Wj),A);if A < B.Ij{H[Ta+4u]= AO;H[Ta+5u]= u32(Rr);H[Ta+6u]= Pe.x;H[Ta+6u+1u]= Pe.y;}}











struct QN{Na:u32,Ta:u32,Ij:u32,BP:Xn,Es:Xn}













