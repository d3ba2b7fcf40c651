struct Yf{Fa:Oe,Ub:array<UM>}

var<workgroup> An:array<atomic<u32>,128u>;

const Um=32u - 12u;



fn WP(Cd:u32)-> u32{var O=0u;var Oh=I[Cd+Ff(4u)];let Oo=(Ff(2u)== 0u)&(Ny()== 4294967295u);for(;Oo&Aa(Oh,256u)&(O < 128u);O++){atomicExchange(&An[O],Oh&255u);let Db=FL(Cd,ID(),Oh&255u);BJ(Db);Oh=I[Cd+Db.E];}return O;}

fn RI(B:Kl,QJ:u32,N:u32,Xa:u32,A:u32)-> u32{var Ka=0u;for(var Tf=A/32u;Tf*16384u < Ca.Fa.Pa;Tf+=256u/32u){let Ab=B.C+Tf*38408u;let Md=vec2(I[Ab+5120u+QJ],I[Ab+5120u+QJ+1u])& vec2(65535u);for(var Jo=Md.x+A%32u;Jo < Md.y;Jo+=32u){let at=Ab+5640u+2u*Jo;let F=Tf*16384u+I[at]% 16384u;let O=I[at]/ 16384u/64u;var Je=I[at+1u];var Fc=O <= Xa - N;for(var Tb=0u;Fc&(Tb < O);Tb++){if(Tb%4u==0u)&(Tb!=0u){Je=Yt(I[B.Sp+F]+ Tb);}Fc=(Je&255u)== atomicLoad(&An[N+Tb]);Je >>= 8u;}Ka=max(Ka,select(0u,(O << Um)| F,Fc));}}return Ka;}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){const Ey=32u;let B=Ca.Ub[id.y];let Yc=B.Yc;let K=Sh(Yc.S);if Ie(Dg()|(K.Qa.Fd!=0u),A){return;}LG(Yc,K,Nr(Yc.S,K,0u,0u),4294967295u,false,A);var TJ=0u;if A==0u{TJ=WP(Yc.Cd);}var Xa=St(TJ,A);var N=0u;var Uj=4294967295u;for(var Ho=0u;(Ho < B.J)&(N < Xa);Ho++){let P=atomicLoad(&An[N]);var R=RI(Yc,P,N,Xa,A);if(P==Ey)&(N+1u < Xa){R=max(R,RI(Yc,256u+atomicLoad(&An[N+1u]),N,Xa,A));}let Ka=St(Ig(R,A),A);Uj=select(Uj,Ka&Td(Um),(A==Ho)&(Ka!=0u));N+=Ka >> Um;Xa=select(Xa,N,Ka==0u);}if(N!=0u)&(A < B.J){Mh[B.N+A]= Uj;}}









































struct Kl{Na:u32,S:u32,Ta:u32,Qd:u32,XQ:u32,Cd:u32,C:u32,Sp:u32,Sl:u32,QL:u32,PL:u32}

struct UM{Yc:Kl,N:u32,J:u32}

















var<workgroup> Zd:array<atomic<u32>,2>;





fn Ny()-> u32{return atomicLoad(&Zd[0]);}

fn ZK(B:Kl,F:u32,Mb:u32)-> Kq{let Fg=B.Sp+F;let Pb=vec2(I[Fg],I[Fg+1u]);let Ei=Pb&vec2(~2147483648u);var Yh=Kq(Ei.y - Ei.x,Yt(Ei.x),0u,Fg);if(Yh.Uk==538976288u)|(Yh.Uk==538976288u - 32u+10u){Yh.Mk=4u;while((Yh.Mk < Yh.O)&(Yt(Ei.x+Yh.Mk)== 538976288u)){Yh.Mk+=4u;}Yh.Mk=min(Yh.Mk,Yh.O);}if Aa(Pb.x,2147483648u){let OR=Cv(Xc(B.QL,B.PL),F);Yh.O=select(0u,Yh.O,OR&(Mb==0u));}return Yh;}

struct It{Ee:u32,O:u32,Ob:u32}

fn CT(Mg:Tg,T:Qc,C:u32,Kg:bool)-> It{var Id=It(4294967295u,0u,4294967295u);let Jf=Nh(T)- C;for(var Bh=0u;Bh < select(min(Mg.J,1u),Mg.J,Kg);Bh++){let Kb=Ns(Mg,Bh);var Fc=true;for(var Tb=0u;Fc&(Tb < min(Kb.J,Jf));Tb++){Fc=Ji(T,C+Tb)== I[Kb.N+Tb];}if Fc&(Kb.J > Jf){Id.Ob=I[Kb.N+Jf];}else if Fc&(Id.Ee==4294967295u){Id=It(Bh,Kb.J,Id.Ob);}}return Id;}

fn SU(B:Kl,Mg:Tg,T:Qc,Mp:bool){let Xa=Nh(T);var C=Ff(1u);var Kg=Ff(2u)!= 0u;var Yz=Ff(3u)!= 0u;var Pl=Ny();var Rd=true;for(var Qm=0u;Rd&(Qm < 2048u);Qm+=8u){var Id=It(4294967295u,0u,4294967295u);if Aa(B.Na,33554432u){Id=CT(Mg,T,C,Kg);Pl=select(Pl,Id.Ob,!Mp&!Kg&!Yz&(Pl==4294967295u));}Rd=(C < Xa)& !(Mp&(Id.Ob!=4294967295u));if Rd{Kg=select(Id.Ee==0u,Kg,Id.Ee==4294967295u);if !Kg&(Id.Ee > 1u){let N=ID();let Pb=ZK(B,Ji(T,C),N.D);BJ(FM(B.Cd,N,Pb));Yz|=Pb.O!=0u;Qm+=Pb.O;}C+=select(1u,Id.O,Id.Ee <= 1u);}}atomicExchange(&Zc[1u],C);atomicExchange(&Zc[2u],u32(Kg));atomicExchange(&Zc[3u],u32(Yz));atomicExchange(&Zd[0],Pl);atomicExchange(&Zd[1],u32(Rd));}

fn SS(B:Kl,K:Ic,Nb:bool,A:u32){let Jj=B.Sl+Mf*138u;let Hk=vec4(I[Jj.x],I[Jj.y],I[Jj.z],I[Jj.w]);let MA=Wr(select(vec4(0u),Hk,Hk <= vec4(K.UB)));var Kg=false;if Aa(B.Na,33554432u){if Ie(MA==0u,A){var UG=K;UG.Sb=Bf();Kg=Qr(Nz(UG,Qc(B.S,K.Qa.Ed,0u,Fb),A));}}if A < 138u{var V=select(select(0u,K.Qa.Ed,A==1u),u32(Kg),A==2u);if Nb{V=u32(A==2u);}else if MA!=0u{V=I[B.Sl+MA/32u%4u*138u+A];}else if A==4u{V=IC(B.Cd,I[B.Cd+38u],0u,0u);}atomicExchange(&Zc[A],V);}if A==0u{atomicExchange(&Zd[0],4294967295u);}}

fn LG(B:Kl,K:Ic,T:Qc,Uw:u32,Nb:bool,A:u32){SS(B,K,Nb,A);var Mp=Uw!=4294967295u;var Rd=true;for(var CC=0u;Rd;CC=(CC+8u)% 256u){workgroupBarrier();if(A==CC)& !Nb{SU(B,K.L.Mg,T,Mp);}workgroupBarrier();Rd=Ie(!Nb&(atomicLoad(&Zd[1])!= 0u),A);if Mp&!Rd{if A < 138u{H[Uw+A]= select(Ff(A),T.O,A==0u);}Mp=false;Rd=Aa(B.Na,33554432u);}}}

var<workgroup> Zc:array<atomic<u32>,138u>;

fn Ff(V:u32)-> u32{return atomicLoad(&Zc[V]);}

struct Oj{Jd:vec4<u32>,Mz:vec4<u32>}

fn FK(Pn:Oj,V:u32)-> Oj{return Oj(vec4(V,Pn.Jd.xyz),vec4(Pn.Jd.w,Pn.Mz.xyz));}

fn Hw(Pn:Oj)-> Oj{return Oj(vec4(Pn.Jd.yzw,Pn.Mz.x),Pn.Mz.yzww);}

struct Wm{E:u32,J:u32,On:u32,D:u32,Cf:u32,Sj:Oj,Oa:Oj}

fn ID()-> Wm{return Wm(Ff(4u),Ff(5u),Ff(6u),Ff(7u),0u,Oj(),Oj());}

fn Pt(Cd:u32,E:u32,Nk:u32)-> u32{let Cc=I[Cd+E+2u+Nk/16u];return I[Cd+E+18u+(Cc >> 16u)+ countOneBits(Cc <<(31u - Nk%16u))];}

fn IC(Cd:u32,P:u32,J:u32,Mb:u32)-> u32{var Ah=P;while(Aa(Ah,16777216u)){let at=Cd+Ah - 16777216u;let Rb=I[at];Ah=select(I[at+1u],I[at+2u],select(J,Mb|2147483648u,Aa(Rb,2147483648u))>= Rb);}return Ah;}

fn FL(Cd:u32,Qb:Wm,Nk:u32)-> Wm{var Db=Qb;let Mq=Pt(Cd,Db.E,Nk);let Cs=Mq >> 25u;var Ah=Mq&Td(25u);Db.On=select(0u,Db.On+1u,Cs==2u);Db.J+=u32(Cs==1u);if(Cs >= 3u)| Aa(Ah,16777216u){if Cs==3u{Db.Sj=FK(Db.Sj,Ah);Db.Oa=FK(Db.Oa,Db.J);Db.Cf++;Db.J=0u;Ah=select(I[Cd+Ah],0u,Db.Cf > 8u);}else if Cs==4u{var Tz=vec2(Db.Sj.Jd.x,Db.Oa.Jd.x);if Db.Cf > 0u{Db.Sj=Hw(Db.Sj);Db.Oa=Hw(Db.Oa);Db.Cf--;}else{Db.D--;Tz=vec2(Ff(8u+2u*Db.D),Ff(8u+2u*Db.D+1u));}Ah=I[Cd+Tz.x+Ah];Db.J=Tz.y;}Ah=IC(Cd,Ah,Db.J,Db.D+Db.Cf);}Db.E=select(Ah,0u,Db.On > 32u);return Db;}

fn Yt(at:u32)-> u32{let Ma=at%4u*8u;return(I[at/4u]>> Ma)|((I[at/4u+1u]<< 1u)<<(31u - Ma));}

struct Kq{O:u32,Uk:u32,Mk:u32,Fg:u32}

fn FM(Cd:u32,N:Wm,Pb:Kq)-> Wm{var Db=N;var Je=Pb.Uk;var RA=4u;for(var Tb=0u;(Tb < Pb.O)&(Db.E!=0u);Tb++){if Tb >= RA{Je=Yt((I[Pb.Fg]& ~2147483648u)+ Tb);RA=Tb+4u;}Db=FL(Cd,Db,Je&255u);Je >>= 8u;if(Db.On!=0u)&(Tb+2u < Pb.Mk){Db.On+=Pb.Mk - 1u - Tb;Db.E=select(Db.E,0u,Db.On > 32u);Tb=Pb.Mk - 1u;RA=0u;}}return Db;}

fn BJ(Db:Wm){var Sj=Db.Sj;var Oa=Db.Oa;for(var Ec=select(Db.Cf,0u,Db.E==0u);Ec > 0u;Ec--){atomicExchange(&Zc[8u+2u*(Db.D+Ec - 1u)],Sj.Jd.x);atomicExchange(&Zc[8u+2u*(Db.D+Ec - 1u)+ 1u],Oa.Jd.x);Sj=Hw(Sj);Oa=Hw(Oa);}atomicExchange(&Zc[4u],Db.E);atomicExchange(&Zc[5u],Db.J);atomicExchange(&Zc[6u],Db.On);atomicExchange(&Zc[7u],Db.D+Db.Cf);}

struct Yf{Fa:Oe,Ub:array<QD>}

const Jt=16384u/32u;

var<workgroup> Wg:array<atomic<u32>,Jt>;

var<workgroup> Tk:array<atomic<u32>,Jt>;

var<workgroup> Cc:array<u32,2u*256u>;

var<workgroup> Gb:atomic<u32>;

fn LI(Ei:vec2<u32>,DR:bool,RX:bool){let P=Ei.x&65535u;let J=select(Ei.x >> 16u,Ei.y&65535u,RX)- P;if DR&(J!=0u){let Qb=atomicAdd(&Gb,(J << 16u)| 1u);Cc[Qb&65535u]=(Qb&4294901760u)| P;}}

fn YV(Cd:u32,Mq:u32)-> u32{let J=Ff(5u)+ u32((Mq >> 25u)== 1u);return IC(Cd,Mq&Td(25u),J,Ff(7u));}

fn JP(Nd:u32,IV:u32)-> u32{var P=0u;for(var J=IV;J > 1u;J-=J/2u){P+=select(0u,J/2u,(Cc[P+J/2u]>> 16u)<= Nd);}return(Cc[P]& 65535u)+ Nd -(Cc[P]>> 16u);}

fn WB(Hs:u32,A:u32)-> vec2<u32>{return vec2(I[Hs+A],I[Hs+256u+A]);}

fn YS(Ab:u32,Dh:u32,A:u32)-> vec2<u32>{var Pv=vec2(0u);for(var Kh=0u;Kh < select(0u,8u,(Dh >> 8u)== 0u);Kh++){let Hs=WB(Ab+1024u+Kh*Jt,A);Pv=select(Pv|Hs,Pv&Hs,Aa(Dh,1u << Kh));}return Pv;}

fn PC(C:u32,KH:bool){if C < 16384u{atomicAnd(&Wg[C/32u],~(u32(!KH)<<(C%32u)));atomicOr(&Wg[C/32u],u32(KH)<<(C%32u));}}

fn JX(B:Kl,Ab:u32,Ko:u32,A:u32){let Y=atomicLoad(&Gb);let Md=Y >> 16u;let DS=Md+select(0u,B.PL,Ff(7u)== 0u);for(var Nd=A;Nd < DS;Nd+=256u){var C:u32;var Pb:Kq;if Nd < Md{let at=Ab+5640u+2u*JP(Nd,Y&65535u);let YK=I[at]/ 16384u;C=I[at]% 16384u;Pb=Kq(YK/64u,I[at+1u],YK%64u,B.Sp+Ko+C);}else{let F=I[B.QL+Nd - Md];C=F - Ko;Pb=ZK(B,F,0u);PC(C,false);}let E=FM(B.Cd,ID(),Pb).E;if(C < 16384u)&(E!=0u){atomicOr(&Wg[C/32u],1u <<(C%32u));if E==19u{atomicOr(&Tk[C/32u],1u <<(C%32u));}}}}

fn HL(B:QD,Ab:u32,R:u32){let Gc=Ab*Jt+R;H[B.Wg+Gc]= atomicLoad(&Wg[R]);H[B.Tk+Gc]= atomicLoad(&Tk[R]);}

@compute @workgroup_size(256u)fn main(@builtin(workgroup_id)id:vec3<u32>,@builtin(local_invocation_index)A:u32){const Ey=32u;let B=Ca.Ub[id.y];let Yc=B.Yc;let Nb=Dg();let K=Sh(Yc.S);let Ab=Yc.C+id.x*38408u;let Dw=Ab+5120u+A;let AU=vec2(I[Dw],I[Dw+1u]);let XV=vec2(I[Dw+256u],I[Dw+257u]);let JU=WB(Ab+512u,A);if A==0u{atomicExchange(&Gb,0u);if id.x==0u{QW(B.Vp,IE(B.Wg,B.Tk,Yc.Sl));H[B.Ye+72u]= B.Vp;}}let Uw=select(4294967295u,B.Vp+3u,(id.x==0u)&(Yc.Qd==0u));LG(Yc,K,Nr(Yc.S,K,Yc.Ta,Yc.Qd),Uw,Nb,A);let Ko=id.x*16384u;let E=Ff(4u);let Kg=Ff(2u)!= 0u;let Ky=Aa(I[Yc.Cd+E],512u);let Dh=I[Yc.Cd+E+1u];let R=Pt(Yc.Cd,E,A);let WV=Pt(Yc.Cd,E,Ey);var Bc=vec2(4294967295u);if !Kg{LI(XV,Pt(Yc.Cd,YV(Yc.Cd,WV),A)!= 0u,Dh==0u);LI(AU,R!=0u,Dh==0u);Bc=vec2(0u);if Dh!=0u{Bc=JU&~YS(Ab,Dh - min(Dh,Ff(5u)),A);}if Ky&(Yc.XQ!=0u){Bc|=WB(Ab+0u,A);}}atomicExchange(&Wg[A],Bc.x);atomicExchange(&Wg[256u+A],Bc.y);atomicExchange(&Tk[A],0u);atomicExchange(&Tk[256u+A],0u);workgroupBarrier();if !Kg{JX(Yc,Ab,Ko,A);}workgroupBarrier();let Sg=K.L.Qn;if !Nb&(A <= Sg.J){let Pl=Ny();if(A==0u)&(Pl!=4294967295u){PC(Pl - Ko,!Cv(Sg,Pl)| Ky);}for(var UC=A;UC < Sg.J;UC+=256u){PC(I[Sg.N+UC]- Ko,Ky&!Kg);}}workgroupBarrier();HL(B,id.x,A);if 2u*id.x+1u < Ca.Fa.Yb{HL(B,id.x,256u+A);}}















struct QD{Yc:Kl,Wg:u32,Tk:u32,Vp:u32,Ye:u32}

struct IE{Wg:u32,Tk:u32,Sl:u32}

fn QW(at:u32,M:IE){H[at+0u]= M.Wg;H[at+1u]= M.Tk;H[at+2u]= M.Sl;}